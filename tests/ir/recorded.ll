; Something for each of LLVM's passes, on any processor.

@table = constant [4 x i16] [i16 1, i16 2, i16 3, i16 772]

define i64 @wide(i64 %x, i8 %y, ptr %p) {
  %product = mul i64 %x, 10
  %byte = add i8 %y, 3
  %more = sext i8 %byte to i64
  %sum = add i64 %product, %more
  %old = load i64, ptr %p
  %share = udiv i64 %old, %sum
  ret i64 %share
}

define void @vectors(ptr %p, ptr %q, ptr %r) {
  %long = load <16 x i32>, ptr %p
  %counts = call <16 x i32> @llvm.ctpop.v16i32(<16 x i32> %long)
  store <16 x i32> %counts, ptr %p
  %odd = load <3 x float>, ptr %q
  %whole = fptosi <3 x float> %odd to <3 x i32>
  %parts = sdiv <3 x i32> %whole, <i32 3, i32 5, i32 7>
  store <3 x i32> %parts, ptr %q
  %short = load <2 x i32>, ptr %r
  %floats = uitofp <2 x i32> %short to <2 x float>
  store <2 x float> %floats, ptr %r
  ret void
}

define float @floats(half %h, float %f, fp128 %q) {
  %a = fpext half %h to float
  %b = fptrunc fp128 %q to float
  %c = fmul float %a, 0x3FF19999A0000000
  %d = fadd float %b, %c
  %e = call float @llvm.copysign.f32(float %d, float %f)
  ret float %e
}

define i32 @branches(i32 %k, ptr noalias %p, ptr noalias %q) {
entry:
  %slot = alloca [4 x i32], align 4
  call void @fill(ptr %slot)
  store i32 %k, ptr %p
  %first = load i32, ptr %q
  switch i32 %k, label %other [
    i32 0, label %zero
    i32 9, label %done
  ]
zero:
  %place = getelementptr i16, ptr @table, i32 %first
  %entry.value = load i16, ptr %place
  %value = zext i16 %entry.value to i32
  br label %done
other:
  %kept = load i32, ptr %slot
  br label %done
done:
  %result = phi i32 [ %first, %entry ], [ %value, %zero ], [ %kept, %other ]
  ret i32 %result
}

declare void @fill(ptr)
