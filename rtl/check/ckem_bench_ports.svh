// SPDX-License-Identifier: MIT OR Apache-2.0
//
// The ports of every bench: six streams each way, of which it may use any. Those that it leaves
// undriven must never be sent to or awaited.
input  logic              clk_i,
input  logic              rst_i,
input  logic [5:0]        in_valid_i,
output logic [5:0]        in_ready_o,
input  logic [5:0][127:0] in_data_i,
output logic [5:0]        out_valid_o,
input  logic [5:0]        out_ready_i,
output logic [5:0][127:0] out_data_o
