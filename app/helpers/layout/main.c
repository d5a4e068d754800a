/* dagscope-layout: reads a graph on standard input, and writes where Graphviz puts its boxes.
 * core/draw/layout/graph.h has both formats. */
#include <gvc.h>
#include <unistd.h>

#include "core/draw/layout/graph.h"

#define PORT_WIDTH 2
#define BOX_GAP 12
#define ROW_GAP 20

typedef struct
{
  gint32 width, height;
} Box;

typedef struct
{
  guint32 tail;
  guint32 head;
  gint32 head_port;
  guint32 length;
} Wire;

typedef struct
{
  Agnode_t *node;
  GArray *inputs; /* int: the left edges of its ports. */
  GArray *outputs;
} Ports;

static void
set (void *object, const char *name, const char *value)
{
  agsafeset (object, (char *) name, (char *) value, (char *) "");
}

static int
compare_ints (gconstpointer a, gconstpointer b)
{
  return *(const int *) a - *(const int *) b;
}

static void
append_cell (GString *out, int left, int right, int height)
{
  if (right > left)
    g_string_append_printf (out, "<TD FIXEDSIZE=\"TRUE\" WIDTH=\"%d\" HEIGHT=\"%d\"></TD>",
                            right - left, height);
}

#define TABLE "<TABLE BORDER=\"0\" CELLBORDER=\"0\" CELLPADDING=\"0\" CELLSPACING=\"0\">"

static void
append_row (GString *out, GArray *ports, char side, int width, int height)
{
  g_array_sort (ports, compare_ints);
  g_string_append (out, "<TR><TD>" TABLE "<TR>");
  int x = 0;
  for (guint i = 0; i < ports->len; i++)
    {
      int left = g_array_index (ports, int, i);
      if (left < x)
        continue;
      append_cell (out, x, left, height);
      g_string_append_printf (
          out, "<TD PORT=\"%c%d\" FIXEDSIZE=\"TRUE\" WIDTH=\"%d\" HEIGHT=\"%d\"></TD>", side, left,
          PORT_WIDTH, height);
      x = left + PORT_WIDTH;
    }
  append_cell (out, x, width, height);
  g_string_append (out, "</TR></TABLE></TD></TR>");
}

/* A table is Graphviz's only way to put a port at a chosen place. It holds numbers alone. */
static void
set_label (Agraph_t *graph, const Ports *ports, Box box)
{
  g_autoptr (GString) label = g_string_new (TABLE);
  append_row (label, ports->inputs, 'n', box.width, box.height / 2);
  append_row (label, ports->outputs, 's', box.width, box.height - box.height / 2);
  g_string_append (label, "</TABLE>");
  set (ports->node, "label", agstrdup_html (graph, label->str));
}

static void
set_port (Agedge_t *edge, const char *attribute, char side, GArray *ports, Box box, int offset)
{
  int left = CLAMP (box.width / 2 + offset, 0, box.width - PORT_WIDTH) / PORT_WIDTH * PORT_WIDTH;
  g_autofree char *name = g_strdup_printf ("%c%d:%c", side, left, side);
  g_array_append_val (ports, left);
  set (edge, attribute, name);
}

static void
set_number (void *object, const char *name, double value)
{
  char text[G_ASCII_DTOSTR_BUF_SIZE];
  set (object, name, g_ascii_dtostr (text, sizeof text, value));
}

static Agraph_t *
open_graph (gboolean routed)
{
  Agraph_t *graph = agopen ((char *) "dag", Agdirected, NULL);
  set (graph, "nslimit", "2");
  set (graph, "splines", routed ? "spline" : "none");
  set_number (graph, "nodesep", BOX_GAP / 72.0);
  set_number (graph, "ranksep", ROW_GAP / 72.0);
  agattr (graph, AGNODE, (char *) "shape", (char *) "plain");
  agattr (graph, AGEDGE, (char *) "dir", (char *) "none");
  return graph;
}

static GVariant *
write_reply (const Ports *ports, gsize n_boxes, Agedge_t **edges, gsize n_wires)
{
  GVariantBuilder centres = G_VARIANT_BUILDER_INIT (G_VARIANT_TYPE ("a(dd)"));
  GVariantBuilder curves = G_VARIANT_BUILDER_INIT (G_VARIANT_TYPE ("aa(dd)"));
  for (gsize i = 0; i < n_boxes; i++)
    g_variant_builder_add (&centres, "(dd)", ND_coord (ports[i].node).x,
                           -ND_coord (ports[i].node).y);
  for (gsize i = 0; i < n_wires; i++)
    {
      const splines *route = ED_spl (edges[i]);
      g_variant_builder_open (&curves, G_VARIANT_TYPE ("a(dd)"));
      for (gsize j = 0; route && route->size == 1 && j < (gsize) route->list->size; j++)
        g_variant_builder_add (&curves, "(dd)", route->list->list[j].x, -route->list->list[j].y);
      g_variant_builder_close (&curves);
    }
  return g_variant_new (DS_GRAPH_REPLY_TYPE, &centres, &curves);
}

static GVariant *
lay_out (const Box *boxes, gsize n_boxes, const Wire *wires, gsize n_wires, gboolean routed)
{
  for (gsize i = 0; i < n_wires; i++)
    if (wires[i].tail >= n_boxes || wires[i].head >= n_boxes)
      return NULL;

  GVC_t *context = gvContext ();
  Agraph_t *graph = open_graph (routed);
  g_autofree Ports *ports = g_new0 (Ports, n_boxes + 1);
  g_autofree Agedge_t **edges = g_new0 (Agedge_t *, n_wires + 1);
  for (gsize i = 0; i < n_boxes; i++)
    {
      g_autofree char *name = g_strdup_printf ("%zu", i);
      ports[i] = (Ports){ agnode (graph, name, TRUE), g_array_new (FALSE, FALSE, sizeof (int)),
                          g_array_new (FALSE, FALSE, sizeof (int)) };
    }
  for (gsize i = 0; i < n_wires; i++)
    {
      Wire wire = wires[i];
      edges[i] = agedge (graph, ports[wire.tail].node, ports[wire.head].node, NULL, TRUE);
      set_number (edges[i], "minlen", wire.length);
      if (routed)
        continue;
      set_port (edges[i], "tailport", 's', ports[wire.tail].outputs, boxes[wire.tail], 0);
      set_port (edges[i], "headport", 'n', ports[wire.head].inputs, boxes[wire.head],
                wire.head_port);
    }
  for (gsize i = 0; i < n_boxes; i++)
    set_label (graph, &ports[i], boxes[i]);
  return gvLayout (context, graph, "dot") == 0 ? write_reply (ports, n_boxes, edges, n_wires)
                                               : NULL;
}

static gboolean
answer (GBytes *input)
{
  g_autoptr (GVariant) request = g_variant_ref_sink (
      g_variant_new_from_bytes (G_VARIANT_TYPE (DS_GRAPH_REQUEST_TYPE), input, FALSE));
  g_autoptr (GVariant) box_list = g_variant_get_child_value (request, 1);
  g_autoptr (GVariant) wire_list = g_variant_get_child_value (request, 2);
  gboolean routed = FALSE;
  g_variant_get_child (request, 0, "b", &routed);
  gsize n_boxes = 0;
  gsize n_wires = 0;
  const Box *boxes = g_variant_get_fixed_array (box_list, &n_boxes, sizeof (Box));
  const Wire *wires = g_variant_get_fixed_array (wire_list, &n_wires, sizeof (Wire));
  g_autoptr (GVariant) reply = lay_out (boxes, n_boxes, wires, n_wires, routed);
  return reply && fwrite (g_variant_get_data (reply), g_variant_get_size (reply), 1, stdout) == 1
         && fflush (stdout) == 0;
}

int
main (void)
{
  char *text = NULL;
  gsize length = 0;
  if (!g_file_get_contents ("/dev/stdin", &text, &length, NULL))
    return EXIT_FAILURE;
  g_autoptr (GBytes) input = g_bytes_new_take (text, length);
  /* Graphviz cannot free all that it allocates, and the caller is waiting. */
  _exit (answer (input) ? EXIT_SUCCESS : EXIT_FAILURE);
}
