// SPDX-License-Identifier: MIT OR Apache-2.0
//
// The systemiser's wide datapath: Panel pivots in registers, of which any set is added to a word in
// one cycle. A pivot can be used in the cycle after it is loaded.
module ckem_row_adder #(
    parameter int Width = 160,
    parameter int Panel = 32
) (
    input  logic             clk_i,
    input  logic [Width-1:0] word_i,
    input  logic [Panel-1:0] load_i,    // The pivots that take the word.
    input  logic             add_i,     // Make a new sum,
    input  logic [  Panel:0] select_i,  // of these pivots and, if the top bit is set, the word.
    output logic [Width-1:0] sum_o
);
  // Three products fill a six-input LUT. A balanced tree adds those up.
  localparam int Leaves = Panel / 3 + 1;

  logic [Width-1:0] terms[Panel+1];
  assign terms[Panel] = word_i;

  for (genvar p = 0; p < Panel; p++) begin : gen_pivot
    logic [Width-1:0] pivot_q;
    always_ff @(posedge clk_i) if (load_i[p]) pivot_q <= word_i;
    assign terms[p] = pivot_q;
  end

  function automatic logic [Width-1:0] selected_sum();
    logic [Width-1:0] tree[Leaves];
    for (int i = 0; i < Leaves; i++) tree[i] = '0;
    for (int p = 0; p <= Panel; p++) tree[p/3] ^= select_i[p] ? terms[p] : '0;
    for (int span = 1; span < Leaves; span *= 2) begin
      for (int i = 0; i + span < Leaves; i += 2 * span) tree[i] ^= tree[i+span];
    end
    return tree[0];
  endfunction

  always_ff @(posedge clk_i) if (add_i) sum_o <= selected_sum();

endmodule
