// SPDX-License-Identifier: MIT OR Apache-2.0
//
// Turns a line of a command's program into a job, and checks its operands. It is a pipeline that
// never stops: its outputs are right seven cycles after its inputs last changed.
//
// All products and divisions are Euclid's steps on two rows, f = f.hi·x^k + f.lo and g likewise.
// The steps cancel the upper terms of g with multiples of f, and lo follows along. Below, s is the
// instruction's number of terms, h is ⌊t/2⌋, and m is the modulus.
//
//   Kind        f       g       k      Steps         Result
//   Multiply    (1, a)  (b, c)  t + s  s             g = (0, a·b + c)
//   Reduce      (m, 0)  (a, 0)  0      s             g = (a mod m, 0)
//   LongDivide  (b, 1)  (a, 0)  s      s             g = (a mod b, ⌊a/b⌋)
//   Invert      (m, 0)  (a, 1)  t      2t − 1        f = (c, c/a mod m)
//   HalfEuclid  (m, 0)  (a, 1)  t − h  2(t − h − 1)  f or g = (r, r/a mod m)
//
// In the first three, f is monic and never has the higher degree, so no step swaps or scales.
// Leading zeros in g make the steps a multiple of Stages. A job's cycles depend on the command
// alone, and not on `lengths_i`.
//
//   error_o  Ok, or what is wrong with the operands
module ckem_planner
  import ckem_coprocessor_pkg::*, ckem_program_pkg::*;
#(
    parameter int T = 315,
    parameter int Lanes = 32,
    parameter int Stages = 8
) (
    input  logic                       clk_i,
    input  logic    [CommandWidth-1:0] command_i,
    input  logic    [             4:0] line_i,
    input  logic                       is_scaled_i,
    input  index_t  [            15:0] lengths_i,
    output job_t                       job_o,
    output status_e                    error_o
);
  localparam index_t Degree = index_t'(T), H = Degree / 2, Minus1 = '1;
  localparam index_t HalfSteps = 2 * (Degree - H - 1);
  localparam index_t Places = 1 << $clog2(2 * T + 1);

  logic [3:0] operation;
  index_t given;
  assign operation = command_i[FieldOperation+:4];
  assign given = index_t'(command_i[CommandWidth-1:FieldTerms]);

  function automatic register_t resolve(register_t name);
    if (operation == Wipe || name[3]) return name;
    return register_t'(command_i[FieldOp1+3*name[1:0]+:3]);
  endfunction

  function automatic row_t resolve_row(row_t row);
    return {resolve(row.hi), resolve(row.lo)};
  endfunction

  instruction_t instruction_q;
  row_t out_q;
  index_t most_q, given_q, terms_q, steps_q, end_q, room_q;
  logic is_too_many_q, is_too_long_q, overflows_q, is_zero_q, is_short_q;

  always_ff @(posedge clk_i) begin
    instruction_q <= instruction(operation, int'(line_i));
    most_q <= operation == Read ? 2 * Degree + 1 : Degree + 1;
    given_q <= given != 0 ? given : operation == Read ? 2 * Degree + 1 : Degree + 1;

    // The second cycle: the kind, and registers.
    job_o.is <= kinds_t'(1) << instruction_q.kind;
    job_o.is_move <= instruction_q.kind[4:3] == Moves;
    job_o.is_euclid <= instruction_q.kind[4:3] == Euclids;
    job_o.is_sweep <= instruction_q.kind[4:3] == Sweeps;
    job_o.f.row <= resolve_row(instruction_q.f);
    job_o.g.row <= resolve_row(instruction_q.g);
    out_q <= resolve_row(instruction_q.out);
    terms_q <= instruction_q.terms == Given ? given_q :
        instruction_q.terms == Whole ? Degree : H + 1;

    // The third: lengths.
    job_o.f.hi_length <= lengths_i[job_o.f.row.hi];
    job_o.f.lo_length <= lengths_i[job_o.f.row.lo];
    job_o.g.hi_length <= lengths_i[job_o.g.row.hi];
    job_o.g.lo_length <= lengths_i[job_o.g.row.lo];
    job_o.out <= {out_q.hi == out_q.lo ? None : out_q.hi, out_q.lo};
    job_o.is_scaled <= is_scaled_i;
    job_o.ascends <= job_o.is[TakeTerms] || job_o.is[GiveTerms];
    job_o.splits <= job_o.is[Split] || job_o.is[SplitPlusX];
    job_o.is_take <= job_o.is[TakeTerms] || job_o.is[TakeSupport] || job_o.is[TakeWord];

    // The fourth, by kind. `end_q` is the degree of g.hi after the steps, if none swaps.
    {job_o.f.top, job_o.top, job_o.low_top, job_o.count} <= {Degree, Degree, Minus1, Degree + 1'b1};
    {steps_q, end_q} <= {terms_q, Minus1};
    case (1'b1)
      job_o.is[Lead]: {job_o.f.top, job_o.count} <= {job_o.f.hi_length - 1'b1, index_t'(1)};
      job_o.is[Clear]: {job_o.top, job_o.count} <= {Places - 1'b1, Places};
      job_o.is[Multiply]: begin
        {job_o.f.top, job_o.count} <= {index_t'(0), Degree + terms_q};
        {job_o.top, job_o.low_top} <= {2{Degree - 1'b1 + terms_q}};
      end
      job_o.is[MultiplyHigh]: begin
        {job_o.f.top, job_o.count} <= {index_t'(0), Degree};
        {job_o.top, job_o.low_top} <= {Degree - 1'b1, Degree + Degree - 1'b1};
      end
      job_o.is[Reduce]:
      {end_q, job_o.top, job_o.count} <= {Degree - 1'b1, Degree - 1'b1, Degree};
      job_o.is[LongDivide]: begin
        job_o.f.top <= job_o.f.hi_length - 1'b1;
        {end_q, job_o.top} <= {2{job_o.f.hi_length - index_t'(2)}};
        {job_o.low_top, job_o.count} <= {terms_q - 1'b1, Degree + terms_q};
      end
      job_o.is[Invert]: begin
        {steps_q, end_q} <= {Degree + Degree - 1'b1, -Degree};
        {job_o.top, job_o.low_top} <= {index_t'(0), Degree - 1'b1};
      end
      job_o.is[HalfEuclid]: begin
        // For t = 2 there is no step, but there must be a pass.
        {steps_q, end_q} <= {HalfSteps == 0 ? index_t'(1) : HalfSteps, Degree - 1'b1 - HalfSteps};
        job_o.low_top <= Degree - H - 1'b1;
      end
      job_o.is[Sums]: job_o.top <= Degree - 1'b1;
      job_o.is[TakeTerms], job_o.is[GiveTerms]:
      {job_o.top, job_o.count} <= {index_t'(0), terms_q};
      default: ;
    endcase

    // The fifth to the seventh.
    job_o.steps <= (steps_q + index_t'(Stages - 1)) & ~index_t'(Stages - 1);
    job_o.g.top <= job_o.is_euclid ? end_q + job_o.steps :
        job_o.ascends ? '0 : index_t'((T / Lanes + 1) * Lanes - 1);
    job_o.delta <= job_o.f.top + ~job_o.g.top;

    // The checks, from the fourth cycle on. What Patterson's algorithm computes always passes.
    is_too_many_q <= given_q > most_q;
    is_too_long_q <= !job_o.is[Reduce] && !job_o.is[GiveTerms] &&
        (job_o.f.hi_length > Degree + 1 || job_o.f.lo_length > Degree + 1 ||
         job_o.g.hi_length > Degree + 1 || job_o.g.lo_length > Degree + 1);
    is_zero_q <= job_o.f.hi_length == 0 && operation == Divide;
    is_short_q <= job_o.f.hi_length <= Degree && operation == SetG && job_o.is[Copy];
    room_q <= job_o.is[LongDivide] ? job_o.f.top + terms_q : terms_q;
    overflows_q <= job_o.g.hi_length > room_q &&
        (job_o.is[Multiply] || job_o.is[LongDivide] || job_o.is[GiveTerms]);

    if (is_too_many_q || is_too_long_q) error_o <= Oversized;
    else if (is_zero_q) error_o <= DivisionByZero;
    else if (overflows_q) error_o <= Oversized;
    else error_o <= is_short_q ? BadG : Ok;
  end

endmodule
