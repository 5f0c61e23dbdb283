// SPDX-License-Identifier: MIT OR Apache-2.0
//
// A ckem_slice that erases itself whenever it is empty, so that it keeps no secret that has passed.
module ckem_axi_slice #(
    parameter int Width = 8
) (
    input  logic             clk_i,
    input  logic             rst_i,
    input  logic             in_valid_i,
    output logic             in_ready_o,
    input  logic [Width-1:0] in_data_i,
    output logic             out_valid_o,
    input  logic             out_ready_i,
    output logic [Width-1:0] out_data_o
);
  // A beat of zeros fills both slots, and the reset keeps it from counting.
  logic erase;
  assign erase = !in_valid_i && !out_valid_o;

  ckem_slice #(
      .Width(Width)
  ) u_slice (
      .clk_i,
      .rst_i     (rst_i || erase),
      .in_valid_i(in_valid_i || erase),
      .in_ready_o,
      .in_data_i (in_valid_i ? in_data_i : '0),
      .out_valid_o,
      .out_ready_i,
      .out_data_o
  );

endmodule
