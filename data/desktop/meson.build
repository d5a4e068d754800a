datadir = get_option('datadir')
install_man('dagscope.1')
install_data('dagscope.bash', rename: 'dagscope', install_dir: datadir / 'bash-completion/completions')
if have_window
  install_data('org.dagscope.Dagscope.desktop', install_dir: datadir / 'applications')
  install_data('org.dagscope.Dagscope.svg', install_dir: datadir / 'icons/hicolor/scalable/apps')
endif
