// SPDX-License-Identifier: MIT OR Apache-2.0
//
// The constant terms of 1, β, β², … β^(2T−1) in GF(2^M)[y]/F(y).
//
// Each product is Horner's rule in y: T steps of sum ← sum·y + β_j·power, from j = T − 1 down. Each
// lane owns Columns = ⌈T / Lanes⌉ adjacent coefficients, and works on one in each cycle. So a term
// comes every T·Columns cycles, whatever the data, and cannot be stalled.
//
// F        As in ckem_goppa_polynomial.
// start_i  Begins, no sooner than T cycles after a reset or the last term, to let the lanes empty.
// index_o  The j of the coefficient β_j that beta_i must give two cycles later.
// term_*   Each term, for one cycle.
module ckem_powers #(
    parameter int                  M     = 13,
    parameter int                  T     = 119,
    parameter int                  Lanes = 1,
    parameter logic [T-1:0][M-1:0] F     = '0
) (
    input  logic                 clk_i,
    input  logic                 rst_i,
    input  logic                 start_i,
    output logic [$clog2(T)-1:0] index_o,
    input  logic [        M-1:0] beta_i,
    output logic                 term_valid_o,
    output logic [        M-1:0] term_o
);
  import ckem_gf_pkg::*;

  localparam int Columns = Lanes < 1 ? T : (T - 1) / Lanes + 1;
  localparam int Used = (T - 1) / Columns + 1;
  // The cells below the constant term stay zero. They are all in lane 0.
  localparam int Pad = Used * Columns - T;
  localparam logic [Used*Columns-1:0][M-1:0] Cells = (Used * Columns * M)'(F) << (Pad * M);

  typedef logic [(Columns > 1 ? $clog2(Columns) : 1)-1:0] column_t;
  typedef logic [$clog2(T)-1:0] index_t;
  typedef logic [$clog2(2*T)-1:0] exponent_t;

  typedef struct packed {
    logic    multiplies;  // If not, β_j counts as zero.
    logic    ends;        // The sum becomes the power, and starts again from zero.
    logic    emits;       // The constant term is at work, in a step that ends.
    logic    first_column;
    column_t column;
  } control_t;

  // Power 0 is made by one step, in which 1 is added to nothing.
  logic running_q, last_column;
  column_t column_q;
  exponent_t exponent_q;
  control_t issued, control;
  control_t [2:0] control_q;
  logic [M-1:0] scalar_q;

  assign last_column = column_q == column_t'(Columns - 1);
  assign issued = '{
          multiplies: running_q && exponent_q != '0,
          ends: index_o == '0,
          emits: running_q && index_o == '0 && column_q == column_t'(Pad),
          first_column: column_q == '0,
          column: column_q
      };
  assign control = control_q[2];

  always_ff @(posedge clk_i) begin
    if (running_q) begin
      column_q <= last_column ? '0 : column_q + 1'b1;
      if (last_column) index_o <= issued.ends ? index_t'(T - 1) : index_o - 1'b1;
      if (last_column && issued.ends) exponent_q <= exponent_q + 1'b1;
    end
    if (start_i) running_q <= 1'b1;
    if (rst_i || (last_column && issued.ends && exponent_q == exponent_t'(2 * T - 1))) begin
      running_q <= 1'b0;
      column_q <= '0;
      index_o <= '0;
      exponent_q <= '0;
    end

    control_q <= {control_q[1:0], issued};
    scalar_q <= control_q[1].multiplies ? beta_i : '0;
    term_valid_o <= control.emits;
    if (rst_i) begin
      control_q <= {3{control_t'{ends: 1'b1, first_column: 1'b1, default: '0}}};
      scalar_q <= '0;
      term_valid_o <= 1'b0;
    end
  end

  // highest[l] is the newest sum of lane l − 1. In column 0, that is its highest coefficient.
  logic [M-1:0] highest[Used+1];
  logic [M-1:0] overflow, overflow_q;
  multiples_t scalar;

  assign highest[0] = '0;
  assign overflow = Columns == 1 || control.first_column ? highest[Used] : overflow_q;
  assign scalar = multiples(M, element_t'(scalar_q));

  always_ff @(posedge clk_i) overflow_q <= overflow;

  for (genvar l = 0; l < Used; l++) begin : gen_lane
    // Two delay lines, the newest at index 0. The sum's is longer by one, which is the factor y.
    logic [Columns:0][M-1:0] sum_q;
    logic [Columns-1:0][M-1:0] power_q;
    logic [M-1:0] sum;

    always_comb begin
      sum = Columns == 1 || control.first_column ? highest[l] : sum_q[Columns];
      sum ^= M'(scale(M, scalar, element_t'(power_q[Columns-1])));
      // y^T is the sum of F's other terms, which are few.
      for (int c = 0; c < Columns; c++) begin
        if (Cells[l*Columns+c] != '0 && (Columns == 1 || control.column == column_t'(c))) begin
          sum ^= M'(mul(M, element_t'(overflow), element_t'(Cells[l*Columns+c])));
        end
      end
      if (l == 0) sum[0] ^= control.emits && !control.multiplies;
    end

    assign highest[l+1] = sum_q[0];

    always_ff @(posedge clk_i) begin
      sum_q   <= {sum_q[Columns-1:0], control.ends ? M'(0) : sum};
      power_q <= (Columns * M)'({power_q, control.ends ? sum : power_q[Columns-1]});
    end

    if (l == 0) begin : gen_term
      assign term_o = power_q[0];
    end
  end

endmodule
