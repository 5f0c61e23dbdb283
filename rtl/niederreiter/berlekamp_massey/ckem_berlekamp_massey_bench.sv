// SPDX-License-Identifier: MIT OR Apache-2.0
//
// Stream s, for s below Count, has an instance with Lanes·(s + 1) lanes.
// In: the sequence. Out: the coefficients, with the length at bit 16.
module ckem_berlekamp_massey_bench #(
    parameter int M     = 8,
    parameter int T     = 7,
    parameter int Lanes = 1,
    parameter int Count = 1
) (
    `include "ckem_bench_ports.svh"
);
  for (genvar s = 0; s < Count; s++) begin : gen_instance
    logic [M-1:0] coefficient;
    logic [$clog2(2*T+1)-1:0] length;

    ckem_berlekamp_massey #(
        .M(M),
        .T(T),
        .Lanes(Lanes * (s + 1))
    ) u_berlekamp_massey (
        .clk_i,
        .rst_i,
        .sequence_valid_i   (in_valid_i[s]),
        .sequence_ready_o   (in_ready_o[s]),
        .sequence_data_i    (in_data_i[s][M-1:0]),
        .coefficient_valid_o(out_valid_o[s]),
        .coefficient_ready_i(out_ready_i[s]),
        .coefficient_data_o (coefficient),
        .length_o           (length)
    );

    assign out_data_o[s] = 128'({length, 16'(coefficient)});
  end

endmodule
