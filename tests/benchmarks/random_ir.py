"""Seeded functions of LLVM IR: integers of odd widths, vectors, floats, flags, and memory."""

import random
from dataclasses import dataclass

WIDTHS = [1, 5, 8, 8, 16, 16, 24, 32, 32, 32, 32, 48, 64, 64, 64, 128]
FLOAT_BITS = {"half": 16, "float": 32, "double": 64}
BINARY = {
    "add": ["nuw", "nsw"], "sub": ["nuw", "nsw"], "mul": ["nuw", "nsw"], "and": [], "or": ["disjoint"], "xor": [],
    "shl": ["nuw", "nsw"], "lshr": ["exact"], "ashr": ["exact"],
}  # fmt: skip
DIVISIONS = ["udiv", "sdiv", "urem", "srem"]
CONDITIONS = ["eq", "ne", "ult", "ule", "ugt", "uge", "slt", "sle", "sgt", "sge"]
FLOAT_CONDITIONS = ["oeq", "one", "olt", "ole", "ogt", "oge", "ueq", "une", "ult", "uge", "ord", "uno"]
INTRINSICS = {
    "smin": 2, "smax": 2, "umin": 2, "umax": 2, "uadd.sat": 2, "sadd.sat": 2, "usub.sat": 2, "ssub.sat": 2,
    "fshl": 3, "fshr": 3, "ctpop": 1, "bitreverse": 1,
}  # fmt: skip
FLOAT_INTRINSICS = {"fabs": 1, "copysign": 2, "minnum": 2, "maximum": 2}


@dataclass(frozen=True)
class Type:
    element: str
    lanes: int = 0

    def __str__(self) -> str:
        return f"<{self.lanes} x {self.element}>" if self.lanes else self.element

    @property
    def is_float(self) -> bool:
        return self.element in FLOAT_BITS

    @property
    def width(self) -> int:
        return FLOAT_BITS.get(self.element) or int(self.element[1:])

    @property
    def bits(self) -> int:
        return self.width * max(self.lanes, 1)


class Function:
    """Each operation takes the value before it, so that none is dead and patterns of some depth form."""

    def __init__(self, name: str, chance: random.Random) -> None:
        self.name, self.chance = name, chance
        self.parameters: list[str] = ["ptr %p", "ptr %q"]
        self.lines: list[str] = []
        self.values: list[tuple[str, Type]] = []

    def emit(self, kind: Type, text: str) -> str:
        name = f"%v{len(self.lines)}"
        self.lines.append(f"{name} = {text}")
        self.values.append((name, kind))
        return name

    def some_type(self) -> Type:
        if self.chance.random() < 0.25:
            element = self.chance.choice(["i8", "i16", "i32", "i32", "i64", "float"])
            return Type(element, self.chance.choice([2, 2, 3, 4, 4, 8] if element in ("i8", "i16") else [2, 2, 4]))
        if self.chance.random() < 0.15:
            return Type(self.chance.choice(["float", "float", "double", "double", "half"]))
        return Type(f"i{self.chance.choice(WIDTHS)}")

    def number(self, kind: Type) -> str:
        if kind.is_float:
            return self.chance.choice(["0.0", "-0.0", "1.0", "-1.0", "2.0", "0.5", "3.0"])
        bit = 1 << self.chance.randrange(kind.width)
        byte = 255 << 8 * self.chance.randrange((kind.width + 7) // 8)
        choices = [0, 1, -1, bit, bit - 1, -bit, ~bit, byte, self.chance.randrange(40), self.chance.getrandbits(kind.width)]
        return str(self.chance.choice(choices) % (1 << kind.width))

    def spread(self, kind: Type, lanes: list[str]) -> str:
        if not kind.lanes:
            return lanes[0]
        is_splat = self.chance.random() < 0.7
        return "<" + ", ".join(f"{kind.element} {lanes[0 if is_splat else i]}" for i in range(kind.lanes)) + ">"

    def address(self) -> str:
        offset = self.chance.choice([0, 0, 1, 2, 3, 4, 4, 8])
        name = f"%a{len(self.lines)}"
        self.lines.append(f"{name} = getelementptr i8, ptr {self.chance.choice(['%p', '%p', '%q'])}, i32 {offset}")
        return f"ptr {name}, align 1"

    def source(self, kind: Type) -> str:
        if kind.width % 8 == 0 and self.chance.random() < 0.3:
            return self.emit(kind, f"load {kind}, {self.address()}")
        name = f"%x{len(self.parameters)}"
        self.parameters.append(f"{kind} {name}")
        self.values.append((name, kind))
        return name

    def operand(self, kind: Type) -> str:
        known = [name for name, other in self.values if other == kind]
        roll = self.chance.random()
        if roll < 0.45:
            return self.spread(kind, [self.number(kind) for _ in range(8)])
        return self.chance.choice(known) if known and roll < 0.75 else self.source(kind)

    def call(self, value: str, kind: Type, table: dict[str, int]) -> None:
        name = self.chance.choice(list(table))
        operands = [value] + [self.operand(kind) for _ in range(table[name] - 1)]
        self.emit(kind, f"call {kind} @llvm.{name}({', '.join(f'{kind} {one}' for one in operands)})")

    def calculate(self, value: str, kind: Type) -> None:
        if kind.is_float:
            op = self.chance.choice(["fadd", "fsub", "fmul"])
            flags = " ".join(flag for flag in ("nnan", "nsz") if self.chance.random() < 0.15)
            self.emit(kind, f"{op} {flags} {kind} {value}, {self.operand(kind)}")
            return
        op = self.chance.choice(list(BINARY))
        flags = " ".join(flag for flag in BINARY[op] if self.chance.random() < 0.2)
        other = self.operand(kind)
        if op in ("shl", "lshr", "ashr") and not other.startswith("%"):
            other = self.spread(kind, [str(self.chance.randrange(kind.width)) for _ in range(8)])
        self.emit(kind, f"{op} {flags} {kind} {value}, {other}")

    def apply(self, value: str, kind: Type) -> None:
        if kind.is_float:
            self.call(value, kind, FLOAT_INTRINSICS)
        elif 8 <= kind.width <= 32 and not kind.lanes and self.chance.random() < 0.3:
            self.emit(kind, f"{self.chance.choice(DIVISIONS)} {kind} {value}, {self.chance.randrange(2, 100)}")
        else:
            self.call(value, kind, INTRINSICS | ({"bswap": 1} if kind.width % 16 == 0 else {}))

    def choose(self, value: str, kind: Type) -> None:
        truth = Type("i1", kind.lanes)
        test = f"fcmp {self.chance.choice(FLOAT_CONDITIONS)}" if kind.is_float else f"icmp {self.chance.choice(CONDITIONS)}"
        condition = self.emit(truth, f"{test} {kind} {value}, {self.operand(kind)}")
        if self.chance.random() < 0.7:
            self.emit(kind, f"select {truth} {condition}, {kind} {self.operand(kind)}, {kind} {self.operand(kind)}")

    def convert(self, value: str, kind: Type) -> None:
        to = self.some_type()
        if to.bits == kind.bits and to != kind:
            self.emit(to, f"bitcast {kind} {value} to {to}")
            return
        to = Type(to.element, kind.lanes)
        if to.bits > 256 or to == kind:
            op, to = "freeze", kind
        elif to.is_float != kind.is_float:
            op = self.chance.choice(["sitofp", "uitofp"] if to.is_float else ["fptosi", "fptoui"])
        elif to.width < kind.width:
            op = "fptrunc" if to.is_float else "trunc"
        else:
            op = "fpext" if to.is_float else self.chance.choice(["zext", "sext"])
        self.emit(to, f"{op} {kind} {value}" + ("" if op == "freeze" else f" to {to}"))

    def move_lanes(self, value: str, kind: Type) -> None:
        scalar = Type(kind.element)
        if not kind.lanes:
            wide = Type(kind.element, 2)
            if kind.width in (8, 16, 32, 64):
                self.emit(wide, f"insertelement {wide} {self.operand(wide)}, {kind} {value}, i32 {self.chance.randrange(2)}")
        elif self.chance.random() < 0.3:
            self.emit(scalar, f"extractelement {kind} {value}, i32 {self.chance.randrange(kind.lanes)}")
        elif self.chance.random() < 0.3 and kind.bits <= 128:
            self.emit(Type(f"i{kind.bits}"), f"bitcast {kind} {value} to i{kind.bits}")
        else:
            mask = ", ".join(f"i32 {self.chance.randrange(2 * kind.lanes)}" for _ in range(kind.lanes))
            self.emit(kind, f"shufflevector {kind} {value}, {kind} {self.operand(kind)}, <{kind.lanes} x i32> <{mask}>")

    def store(self, value: str, kind: Type) -> None:
        if kind.width % 8 == 0:
            self.lines.append(f"store {kind} {value}, {self.address()}")

    def text(self) -> str:
        self.source(self.some_type())
        steps = [self.calculate, self.apply, self.choose, self.convert, self.move_lanes, self.store]
        for step in self.chance.choices(steps, [8, 2, 3, 4, 2, 2], k=self.chance.randint(2, 5)):
            step(*self.values[-1])
        value, kind = self.values[-1]
        body = "".join(f"  {line}\n" for line in [*self.lines, f"ret {kind} {value}"])
        return f"define {kind} @{self.name}({', '.join(self.parameters)}) nounwind {{\n{body}}}\n"


def make_function(seed: int) -> str:
    return Function(f"f{seed}", random.Random(seed)).text()
