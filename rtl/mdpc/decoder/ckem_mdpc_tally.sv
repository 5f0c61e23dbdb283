// SPDX-License-Identifier: MIT OR Apache-2.0
//
// Counts the ones in each column of Rows rows, in every cycle, tally_latency(Rows) cycles late.
// Numbers are bit planes, and wrap at 2^Planes.
//
//   addend_i  is added to the sums that come in the next cycle
module ckem_mdpc_tally #(
    parameter int Rows = 9,
    parameter int Width = 32,
    parameter int Planes = 6
) (
    input  logic                         clk_i,
    input  logic [  Rows-1:0][Width-1:0] rows_i,
    input  logic [Planes-1:0][Width-1:0] addend_i,
    output logic [Planes-1:0][Width-1:0] sums_o
);
  // A leaf counts six rows, since each plane of that is one LUT6.
  localparam int Leaves = 2 ** (ckem_mdpc_pkg::tally_latency(Rows) - 2);

  typedef logic [Width-1:0] row_t;
  typedef row_t [Planes-1:0] sums_t;

  function automatic sums_t add(sums_t a, sums_t b, int planes);
    sums_t sum = '0;
    row_t carry = '0;
    for (int i = 0; i < planes && i < Planes; i++) begin
      sum[i] = a[i] ^ b[i] ^ carry;
      carry  = a[i] & b[i] | (a[i] ^ b[i]) & carry;
    end
    return sum;
  endfunction

  // Node i is the sum of nodes 2i and 2i + 1.
  for (genvar i = 2 * Leaves - 1; i > 0; i--) begin : gen_node
    sums_t sum_d, sum_q;

    if (i >= Leaves) begin : gen_leaf
      always_comb begin
        sum_d = '0;
        for (int j = 6 * (i - Leaves); j < 6 * (i - Leaves + 1) && j < Rows; j++) begin
          sum_d = add(sum_d, sums_t'(rows_i[j]), 3);
        end
      end
    end else begin : gen_branch
      localparam int Height = $clog2(2 * Leaves) - $clog2(i + 1);
      assign sum_d = add(gen_node[2*i].sum_q, gen_node[2*i+1].sum_q, 3 + Height);
    end

    always_ff @(posedge clk_i) sum_q <= sum_d;
  end

  always_ff @(posedge clk_i) sums_o <= add(gen_node[1].sum_q, addend_i, Planes);

endmodule
