// SPDX-License-Identifier: MIT OR Apache-2.0
//
// The coprocessor's programs: each command as a list of instructions over polynomial registers.
package ckem_program_pkg;
  import ckem_coprocessor_pkg::*;

  // A degree, a count or a length. It is negative if its top bit is set.
  localparam int IndexWidth = 12;
  typedef logic [IndexWidth-1:0] index_t;

  // Registers 0 to 7 are the driver's. In an instruction, the first four numbers stand for those
  // that the command names. One and None have no memory, and what is written to None is lost.
  typedef logic [3:0] register_t;
  localparam register_t Op1 = 0, Op2 = 1, Op3 = 2, Result = 3;
  localparam register_t G = 8, RootOfX = 9, X = 10, Y = 11, Z = 12, One = 13, None = 14;
  localparam int Registers = 13;

  // Two registers as one polynomial, hi·x^k + lo, for a k that suits the instruction.
  typedef struct packed {register_t hi, lo;} row_t;

  // An instruction reads the rows f and g, and writes the row out. Bits 4 and 3 name its unit.
  typedef enum logic [4:0] {
    // ckem_polynomial_unit, in one pass over f.
    Lead = 5'o00,  // The next instruction's f is divided by the leading coefficient of f.hi.
    Copy,          // out.hi = f.hi
    Clear,         // The same, over all the register's memory.
    Split,         // out.hi² + x·out.lo² = f.hi
    SplitPlusX,    // out.hi² + x·out.lo² = f.hi + x
    Join,          // out.hi = f.hi² + x·f.lo²
    // ckem_polynomial_unit, by Euclid's steps. ckem_planner says how.
    Multiply = 5'o10,  // out.hi = f.lo·g.hi + g.lo
    MultiplyHigh,      // The same, over x^t.
    Reduce,            // out.hi = g.hi mod f.hi
    LongDivide,        // g.hi = out.lo·f.hi + out.hi
    Invert,            // out.hi = out.lo·g.hi mod f.hi, and is a constant if there is an inverse
    HalfEuclid,        // out.hi = out.lo·g.hi mod f.hi, and both have about half its degree
    // ckem_sweep.
    Sums = 5'o20,  // out.hi has the word's t power sums, the first at x^(t−1).
    Roots,         // The word becomes the roots of g.hi.
    Weights,       // 1 / g.hi at each element of the support.
    // The streams, and the ends of a program.
    TakeTerms = 5'o30,
    TakeSupport,
    TakeWord,
    GiveTerms,
    GiveWord,
    Stop,
    Unknown
  } kind_e;

  localparam logic [1:0] Moves = 0, Euclids = 1, Sweeps = 2;

  // A bit for each kind, of which one is set.
  typedef logic [31:0] kinds_t;

  // The most terms that a factor or a quotient has: the command's, t, or ⌊t/2⌋ + 1.
  typedef enum logic [1:0] {
    Given,
    Whole,
    Half
  } terms_e;

  typedef struct packed {
    kind_e  kind;
    row_t   f, g, out;
    terms_e terms;
  } instruction_t;

  // An instruction with its numbers worked out. A row is read or written from the degree `top` of
  // hi down to 0, and then from the degree `low_top` of lo.
  typedef struct packed {
    row_t   row;
    index_t hi_length, lo_length, top;
  } source_t;

  typedef struct packed {
    kinds_t  is;
    source_t f, g;
    row_t    out;
    index_t  top, low_top;
    index_t  count;  // The coefficients that are written.
    index_t  steps, delta;  // For ckem_euclid.
    logic    is_move, is_euclid, is_sweep, is_take, is_scaled, ascends, splits;
  } job_t;

  function automatic instruction_t make(kind_e kind, row_t f, row_t g, row_t out, terms_e terms);
    return '{kind, f, g, out, terms};
  endfunction

  function automatic instruction_t bare(kind_e kind, register_t from, register_t to);
    return make(kind, {None, None}, {from, None}, {to, None}, Given);
  endfunction

  function automatic instruction_t move(kind_e kind, row_t from, row_t to);
    return make(kind, from, {None, None}, to, Given);
  endfunction

  function automatic instruction_t lead(register_t of);
    return move(Lead, {of, None}, {None, None});
  endfunction

  // to = a·b + c.
  function automatic instruction_t multiply(register_t a, b, c, to, terms_e terms);
    return make(Multiply, {One, a}, {b, c}, {to, None}, terms);
  endfunction

  function automatic instruction_t modulo_g(register_t from, register_t to, terms_e terms);
    return make(Reduce, {G, None}, {from, None}, {to, None}, terms);
  endfunction

  function automatic instruction_t euclid(kind_e kind, register_t from, row_t to);
    return make(kind, {G, None}, {from, One}, to, Given);
  endfunction

  localparam instruction_t Stopped = bare(Stop, None, None);
  localparam instruction_t Division = '{LongDivide, {Op2, One}, {Op1, None}, {Op3, Result}, Given};

  // Patterson's algorithm. Modulo g, 1 / (x − α) is the sum over k of ⌊g / x^(k+1)⌋·α^k / g(α), so
  // the syndrome S is the upper half of g times the power sums.
  function automatic instruction_t decode(int line);
    case (line)
      0: return bare(TakeWord, None, None);
      1: return bare(Sums, None, X);
      2: return make(MultiplyHigh, {One, G}, {X, None}, {Y, None}, Whole);
      // T = 1 / S is Y / Z.
      3: return euclid(Invert, Y, {Z, Y});
      4: return lead(Z);
      // R = √(T + x).
      5: return move(SplitPlusX, {Y, None}, {X, Z});
      6: return multiply(RootOfX, Z, X, Y, Half);
      7: return modulo_g(Y, X, Half);
      // a = b·R, and σ = a² + x·b².
      8: return euclid(HalfEuclid, X, {Y, Z});
      9: return move(Join, {Y, Z}, {X, None});
      10: return bare(Roots, X, None);
      11: return bare(GiveWord, X, None);
      default: return Stopped;
    endcase
  endfunction

  function automatic step_e step_of_decode(int line);
    case (line)
      0: return StepInput;
      1, 2: return StepSyndrome;
      3, 4: return StepInverse;
      5, 6, 7: return StepSquareRoot;
      8: return StepKeyEquation;
      9: return StepLocator;
      10: return StepRoots;
      default: return StepOutput;
    endcase
  endfunction

  // If g = g₀² + x·g₁², then √x is g₀ / g₁. There is one just if g has no repeated factor.
  function automatic instruction_t set_support(int line);
    case (line)
      0: return bare(TakeSupport, None, None);
      1: return bare(Weights, G, None);
      2: return move(Split, {G, None}, {X, Y});
      3: return euclid(Invert, Y, {Z, Y});
      4: return lead(Z);
      5: return move(Copy, {Y, None}, {Y, None});
      6: return multiply(Y, X, None, Z, Half);
      7: return modulo_g(Z, RootOfX, Half);
      default: return Stopped;
    endcase
  endfunction

  // The streams give zeros meanwhile, so this leaves constants in every memory and pipeline.
  function automatic instruction_t wipe(int line);
    case (line)
      Registers + 0: return bare(TakeSupport, None, None);
      Registers + 1: return bare(Weights, None, None);
      Registers + 2: return lead(None);
      Registers + 3: return multiply(None, None, None, None, Half);
      Registers + 4: return Stopped;
      default: return move(Clear, {None, None}, {register_t'(line), None});
    endcase
  endfunction

  function automatic instruction_t of_two(int line, instruction_t first, instruction_t second);
    return line == 0 ? first : line == 1 ? second : Stopped;
  endfunction

  function automatic instruction_t instruction(logic [3:0] operation, int line);
    register_t addend = operation[1] ? Op3 : None;
    case (operation)
      Product, ProductAdd: return of_two(line, multiply(Op1, Op2, addend, Result, Given), Stopped);
      ProductMod, ProductAddMod:
      return of_two(line, multiply(Op1, Op2, addend, X, Given), modulo_g(X, Result, Given));
      Divide: return of_two(line, lead(Op2), Division);
      Locate: return of_two(line, bare(Roots, Op1, None), bare(GiveWord, None, None));
      SetG: return of_two(line, lead(Op1), move(Copy, {Op1, None}, {G, None}));
      // By way of X, so that a bad packet changes none of the driver's registers.
      Load: return of_two(line, bare(TakeTerms, None, X), move(Copy, {X, None}, {Result, None}));
      Read: return of_two(line, bare(GiveTerms, Op1, None), Stopped);
      SetSupport: return set_support(line);
      Decode: return decode(line);
      Wipe: return wipe(line);
      default: return bare(Unknown, None, None);
    endcase
  endfunction

endpackage
