// SPDX-License-Identifier: MIT OR Apache-2.0
//
// In 0: a byte, with `last` at bit 8. Out 0: a byte. Streams 1 are the same, for an instance that
// gives four bytes a beat, and streams 2 for one that also works on eight slices a cycle.
module ckem_shake256_bench (
    `include "ckem_bench_ports.svh"
);
  for (genvar i = 0; i < 3; i++) begin : gen_width
    localparam int OutBytes = i == 0 ? 1 : 4;

    ckem_shake256 #(
        .OutBytes(OutBytes),
        .Slices  (i == 2 ? 8 : 64)
    ) u_shake (
        .clk_i,
        .rst_i,
        .in_valid_i (in_valid_i[i]),
        .in_ready_o (in_ready_o[i]),
        .in_data_i  (in_data_i[i][7:0]),
        .in_last_i  (in_data_i[i][8]),
        .out_valid_o(out_valid_o[i]),
        .out_ready_i(out_ready_i[i]),
        .out_data_o (out_data_o[i][8*OutBytes-1:0])
    );
  end

endmodule
