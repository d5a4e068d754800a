; Each function follows the claims about its dumps. See building.c.

%pair = type { i8, i64 }
@table = global [8 x i32] zeroinitializer
@"odd, <name>" = global i32 0
@second = alias i32, ptr @table
@mine = thread_local global i32 0
declare i32 @other(i32, double)
declare void @many(i64, i64, i64, i64, i64, i64, i64, i64, i64)
declare i32 @personality(...)

; has t3: i64,ch = load<(load (s64) from %ir.p)> t0, t1
; has t4: i64,ch = load<(load (s64) from %ir.q)> t0, t2
; has t6: ch = TokenFactor t3:1, t4:1
; has t7: ch = store<(store (s64) into %ir.p)> t6, t5, t1
; has load<(load (s64) from %ir.q)> t7, t2
define i64 @chains(ptr %p, ptr %q) {
  %a = load i64, ptr %p
  %b = load i64, ptr %q
  %sum = add i64 %a, %b
  store i64 %sum, ptr %p
  %c = load i64, ptr %q
  ret i64 %c
}

; has t3: i8,ch = load<(volatile load (s8) from %ir.p)> t2:1
; has AtomicLoad t3:1
; has AtomicFence t4:1
; has i32,i1,ch = AtomicCmpSwapWithSuccess t5
define void @ordered(ptr %p) {
  %a = load volatile i8, ptr %p
  %b = load volatile i8, ptr %p
  %c = load atomic i32, ptr %p acquire, align 4
  fence seq_cst
  %d = cmpxchg ptr %p, i32 0, i32 %c seq_cst seq_cst
  ret void
}

; has i64 = sign_extend t
; x86_64 has shl t, Constant:i8<4>
; powerpc64 has shl t, Constant:i32<4>
; has add nuw t, Constant:i64<8>
; has mul t, Constant:i64<3>
; has add t, Constant:i64<-2>
define ptr @addresses(ptr %p, i32 %i, i64 %k) {
  %a = getelementptr inbounds %pair, ptr %p, i32 %i, i32 1
  %b = getelementptr [3 x i8], ptr %a, i64 %k
  %c = getelementptr inbounds i16, ptr %b, i64 -1
  ret ptr %c
}

; x86_64 has GlobalAddress:i64<ptr @table> + 12
; aarch64 has add nuw GlobalAddress:i64<ptr @table> 0, Constant:i64<12>
; has GlobalAddress:i64<ptr @"odd\2C\20\3Cname\3E"> 0
; has GlobalTLSAddress:i64<ptr @mine> 0
; lacks <ptr @second>
define void @globals() {
  store i32 1, ptr getelementptr inbounds ([8 x i32], ptr @table, i64 0, i64 3)
  store i32 2, ptr @"odd, <name>"
  store i32 3, ptr @second
  %local = call ptr @llvm.threadlocal.address.p0(ptr @mine)
  store i32 4, ptr %local
  ret void
}

; has lifetime.start<0 to 4> t0, TargetFrameIndex:i64<1>
; has FrameIndex:i64<0>, FrameIndex:i64<1>, undef
; has dynamic_stackalloc
define ptr @slots(i64 %n) {
  %a = alloca i32
  %b = alloca i32
  call void @llvm.lifetime.start.p0(i64 4, ptr %b)
  store ptr %a, ptr %b
  %c = alloca i8, i64 %n
  ret ptr %c
}

; x86_64 has i32 = AssertSext t1, ValueType:ch:i8
; riscv64 has i64 = AssertSext t1, ValueType:ch:i8
; x86_64 has CopyToReg t0, Register:i16 $ax
; aarch64 has CopyToReg t0, Register:i32 $w0
; riscv64 has CopyToReg t0, Register:i64 $x10
; powerpc64 has CopyToReg t0, Register:i64 $x3
define i16 @narrow(i8 signext %x) {
  %y = zext i8 %x to i16
  ret i16 %y
}

; x86_64 has i128 = build_pair t1, t2
; powerpc64 has i128 = build_pair t2, t1
; has Constant:i128<-170141183460469231731687303715884105727>
; has i64 = extract_element t, Constant:i64<1>
define i128 @wide(i128 %x) {
  %y = xor i128 %x, 170141183460469231731687303715884105729
  ret i128 %y
}

; has Constant:i256<340282366920938463463374607431768211456>
; has ConstantFP:f80<APFloat(
; has ConstantFP:f32<1.500000e+00>
define void @unusual_constants(ptr %p) {
  store volatile i256 340282366920938463463374607431768211456, ptr %p
  store volatile x86_fp80 0xK3FFF8000000000000000, ptr %p
  store volatile float 1.5, ptr %p
  ret void
}

; has (load (s64) from %ir.p + 8)
; has (store (s8) into %ir.q, align 8)> t, Constant:i8<7>
; has (store (s64) into %ir.q + 8)> t, t
define void @structs(ptr %p, ptr %q) {
  %a = load %pair, ptr %p
  %b = insertvalue %pair %a, i8 7, 0
  store %pair %b, ptr %q
  ret void
}

; has Untyped,ch = ir.load t0
; has ir.store t:1
define void @huge(ptr %p, ptr %q) {
  %a = load [100000 x i8], ptr %p
  store [100000 x i8] %a, ptr %q
  ret void
}

; has Untyped,ch = ir.instruction
define <vscale x 4 x i32> @scalable(<vscale x 4 x i32> %a) {
  %b = add <vscale x 4 x i32> %a, %a
  ret <vscale x 4 x i32> %b
}

; has callseq_start t:1
; has TargetGlobalAddress:i64<ptr @other> 0
; x86_64 has Register:i32 $edi, Register:f64 $xmm0, RegisterMask:Untyped
; aarch64 has Register:i32 $w0, Register:f64 $d0, RegisterMask:Untyped
; has ch,glue = CopyFromReg t, Register:
; x86_64 has Register:i64 $r9, Constant:i64<7>, Constant:i64<8>, Constant:i64<9>
define i32 @calls(ptr %p) {
  %a = load i32, ptr %p
  %b = call i32 @other(i32 %a, double 1.0)
  call void @many(i64 1, i64 2, i64 3, i64 4, i64 5, i64 6, i64 7, i64 8, i64 9)
  ret i32 %b
}

; has from %fixed-stack.
; x86_64 has FrameIndex:i64<-3>
define i64 @on_the_stack(i64, i64, i64, i64, i64, i64, i64, i64, i64 %last) {
  ret i64 %last
}

; has CopyToReg t0, Register:i64 %2, t
; has CopyToReg t0, Register:i64 %3, Constant:i64<5>
; has xor t, Constant:i1<-1>
; has brcond t, t, BasicBlock:ch<done>
; has CopyFromReg t0, Register:i64 %2
; has AssertZext t, ValueType:ch:i8
define i64 @blocks(i64 %x, i64 %y) {
entry:
  %low = and i64 %x, 255
  %test = icmp eq i64 %y, 0
  br i1 %test, label %more, label %done
more:
  %sum = add i64 %low, %y
  br label %done
done:
  %result = phi i64 [ 5, %entry ], [ %sum, %more ]
  ret i64 %result
}

; has sub t, Constant:i64<10>
; has setcc t, Constant:i64<4>, setugt:ch
; has br_jt t, JumpTable:i64<0>, t
; has setcc t, Constant:i64<1>, setule:ch
; has setcc t, Constant:i64<-900>, seteq:ch
define void @switches(i64 %x) {
  switch i64 %x, label %sparse [ i64 10, label %a  i64 11, label %b  i64 12, label %a  i64 14, label %b ]
sparse:
  switch i64 %x, label %a [ i64 501, label %b  i64 -900, label %b  i64 500, label %b ]
a:
  ret void
b:
  unreachable
}

; has br t, BasicBlock:ch<fine>
; has ir.landingpad
; has ir.resume
define i32 @throws() personality ptr @personality {
  %a = invoke i32 @other(i32 1, double 0.0) to label %fine unwind label %thrown
fine:
  ret i32 %a
thrown:
  %e = landingpad { ptr, i32 } cleanup
  resume { ptr, i32 } %e
}

; has vector_shuffle<1,0,u,3> t, undef:v4i32
; has v8i32 = concat_vectors t, t
; has v2i32 = extract_subvector t, Constant:i64<6>
; has v3i32 = BUILD_VECTOR t, t, t
; has v4i32 = vselect t
define void @vectors(ptr %p, <4 x i32> %a, <4 x i32> %b) {
  %one = shufflevector <4 x i32> %a, <4 x i32> %b, <4 x i32> <i32 5, i32 4, i32 poison, i32 7>
  %less = icmp eq <4 x i32> %a, <i32 1, i32 2, i32 3, i32 4>
  %pick = select <4 x i1> %less, <4 x i32> %one, <4 x i32> %a
  %both = shufflevector <4 x i32> %pick, <4 x i32> %a, <8 x i32> <i32 0, i32 1, i32 2, i32 3, i32 4, i32 5, i32 6, i32 7>
  %top = shufflevector <8 x i32> %both, <8 x i32> poison, <2 x i32> <i32 6, i32 7>
  %odd = shufflevector <2 x i32> %top, <2 x i32> poison, <3 x i32> <i32 1, i32 0, i32 1>
  store <3 x i32> %odd, ptr %p
  ret void
}

; has masked_load<(load unknown-size from %ir.p, align 4)>
; has signed scaled offset> t0, t, t, t, t, TargetConstant:i64<4>
; has masked_store<
; has signed unscaled offset>
define void @masked(ptr %p, <4 x i1> %m, <4 x i32> %i, <4 x ptr> %ps) {
  %a = call <4 x i32> @llvm.masked.load.v4i32.p0(ptr %p, i32 4, <4 x i1> %m, <4 x i32> %i)
  %each = getelementptr i32, ptr %p, <4 x i32> %i
  %b = call <4 x i32> @llvm.masked.gather.v4i32.v4p0(<4 x ptr> %each, i32 4, <4 x i1> %m, <4 x i32> %a)
  call void @llvm.masked.store.v4i32.p0(<4 x i32> %b, ptr %p, i32 4, <4 x i1> %m)
  call void @llvm.masked.scatter.v4i32.v4p0(<4 x i32> %b, <4 x ptr> %ps, i32 4, <4 x i1> %m)
  ret void
}

; has rotl t1, t2
; has ctlz_zero_undef t
; has i64,i1 = uaddo t, t
; has f64 = llvm.sin t
; has ch = llvm.trap t
; has ch = inlineasm t
define i64 @intrinsics(i64 %x, i64 %n, double %f, ptr %p) {
  %a = call i64 @llvm.fshl.i64(i64 %x, i64 %x, i64 %n)
  %b = call i64 @llvm.ctlz.i64(i64 %a, i1 true)
  %c = call { i64, i1 } @llvm.uadd.with.overflow.i64(i64 %b, i64 %x)
  %d = extractvalue { i64, i1 } %c, 0
  %g = call double @llvm.sin.f64(double %f)
  store double %g, ptr %p
  call void asm sideeffect "nop", ""()
  call void @llvm.trap()
  ret i64 %d
}

; has (load (s32) from %ir.q + 8, align 8)
; has (store (s16) into %ir.p, align 8)> t, Constant:i16<257>
; has TargetExternalSymbol:i64'memmove'
define void @copies(ptr %p, ptr %q, i64 %n) {
  call void @llvm.memcpy.p0.p0.i64(ptr align 8 %p, ptr align 8 %q, i64 12, i1 false)
  call void @llvm.memset.p0.i64(ptr align 8 %p, i8 1, i64 2, i1 false)
  call void @llvm.memmove.p0.p0.i64(ptr %p, ptr %q, i64 %n, i1 false)
  ret void
}

; has fadd nnan nsz t
; has setcc nnan t, t, setlt:ch
; has fp_round t, TargetConstant:i64<0>
define float @floats(double %x, double %y) {
  %a = fadd nnan nsz double %x, %y
  %less = fcmp nnan olt double %a, %y
  %b = select i1 %less, double %a, double %x
  %c = fptrunc double %b to float
  ret float %c
}
