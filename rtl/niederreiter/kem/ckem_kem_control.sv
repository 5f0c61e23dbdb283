// SPDX-License-Identifier: MIT OR Apache-2.0
//
// The sequencer of ckem_kem, whose ports come first. It turns commands into jobs for the blocks,
// counts their bytes, and knows which keys count. Wipe is three jobs, a KeyGen, an Encap and a
// Decap, whose inputs are made here and whose outputs are dropped here.
//
//   job_o         the job under way, or 0
//   clear_o       whether it is 0, from a register of its own: the blocks' reset
//   job_in_*      its input
//   job_random_*  its random bytes
//   job_out_*     its output, whose last byte ends it
//   job_end_i     ends it otherwise, after all its input, with `job_status_i`
module ckem_kem_control #(
    parameter int M = 13,
    parameter int N = 6960,
    parameter int T = 119
) (
    input  logic       clk_i,
    input  logic       rst_i,
    input  logic       abort_i,
    input  logic       command_valid_i,
    output logic       command_ready_o,
    input  logic [2:0] command_i,
    input  logic       in_valid_i,
    output logic       in_ready_o,
    input  logic [7:0] in_data_i,
    input  logic       random_valid_i,
    output logic       random_ready_o,
    input  logic [7:0] random_data_i,
    output logic       out_valid_o,
    input  logic       out_ready_i,
    output logic [7:0] out_data_o,
    output logic       out_last_o,
    output logic       done_o,
    output logic [2:0] status_o,
    output logic       has_public_key_o,
    output logic       has_secret_key_o,

    output logic [2:0] job_o,
    output logic       clear_o,
    output logic       job_in_valid_o,
    input  logic       job_in_ready_i,
    output logic [7:0] job_in_data_o,
    output logic       job_random_valid_o,
    input  logic       job_random_ready_i,
    output logic [7:0] job_random_data_o,
    input  logic       job_out_valid_i,
    output logic       job_out_ready_o,
    input  logic [7:0] job_out_data_i,
    input  logic       job_end_i,
    input  logic [2:0] job_status_i
);
  import ckem_kem_pkg::*;

  // The sum is more than any command's length.
  localparam int CountWidth = $clog2(public_key_bytes(M, N, T) + output_bytes(Encap, M, N, T));
  localparam logic [7:0] Padding = 8'(32'hff << ((M * T - 1) % 8 + 1));

  typedef enum logic [2:0] {
    Idle,
    Start,
    Take,
    Turn,
    Give,
    Finish
  } state_e;

  state_e state_d, state_q;
  logic [2:0] command_q, status_d, status_q;
  // The outside's streams are connected during every command but Wipe.
  logic connected_q, wiping_q, aborting, ending, working, giving_q;
  logic in_room, out_room, out_full, taken, given;
  logic [7:0] in_byte;
  logic [8:0] out_beat;

  // The bytes left to take or to give, and whether that is one.
  logic [CountWidth-1:0] left_q, length;
  logic last_q;

  assign command_ready_o = state_q == Idle;
  assign aborting = abort_i && connected_q;
  assign ending = state_q != Idle && state_d == Idle;
  assign working = state_d inside {Take, Turn, Give} && status_d == Ok;
  assign length = CountWidth'(state_q == Start ? input_bytes(command_q, M, N, T)
                                               : output_bytes(command_q, M, N, T));

  always_comb begin
    {state_d, status_d} = {state_q, status_q};
    unique case (state_q)
      Idle: if (command_valid_i) state_d = Start;
      Start: begin
        state_d = length != 0 ? Take : Turn;
        unique case (command_q)
          KeyGen, Import: status_d = Ok;
          Export, Encap:  status_d = has_public_key_o || wiping_q ? Ok : NoKey;
          Decap:          status_d = has_secret_key_o || wiping_q ? Ok : NoKey;
          default:        status_d = UnknownCommand;
        endcase
      end
      Take:
      if (taken && last_q) begin
        state_d = Turn;
        if (job_o == Decap && (in_byte & Padding) != 0) status_d = MalformedCiphertext;
      end
      Turn: state_d = status_q == Ok ? Give : Finish;
      Give:
      if (job_end_i) {state_d, status_d} = {Finish, job_status_i};
      else if (given && last_q) state_d = Finish;
      Finish: if (!out_full) state_d = wiping_q && command_q != Decap ? Start : Idle;
      default: state_d = Idle;
    endcase
    if (aborting) {state_d, status_d} = {Idle, Aborted};
  end

  always_ff @(posedge clk_i) begin
    {state_q, status_q} <= {state_d, status_d};
    giving_q <= state_d == Give;
    {job_o, clear_o} <= {working ? command_q : 3'd0, !working};

    if (command_valid_i && command_ready_o) begin
      {wiping_q, connected_q} <= {command_i == Wipe, command_i != Wipe};
      command_q <= command_i == Wipe ? KeyGen : command_i;
      if (command_i inside {KeyGen, Import, Wipe}) {has_public_key_o, has_secret_key_o} <= '0;
    end
    if (state_q == Finish && state_d == Start) command_q <= command_q == KeyGen ? Encap : Decap;

    if (taken || given) {left_q, last_q} <= {left_q - 1'b1, left_q == 2};
    if (state_q inside {Start, Turn}) {left_q, last_q} <= {length, length == 1};

    done_o <= ending;
    if (ending) {status_o, connected_q} <= {status_d, 1'b0};
    if (ending && status_d == Ok && command_q inside {KeyGen, Import}) begin
      {has_public_key_o, has_secret_key_o} <= {1'b1, command_q == KeyGen};
    end

    if (rst_i) begin
      state_q  <= Idle;
      status_o <= Ok;
      clear_o  <= 1'b1;
      {job_o, connected_q, giving_q, done_o, has_public_key_o, has_secret_key_o} <= '0;
    end
  end

  // A command that has failed takes the rest of its input into a slice that is held in reset.
  assign in_ready_o = state_q == Take && in_room && connected_q;
  assign in_byte = wiping_q ? '0 : in_data_i;
  assign taken = state_q == Take && in_room && (in_valid_i || wiping_q);

  ckem_slice u_in (
      .clk_i,
      .rst_i      (clear_o),
      .in_valid_i (taken),
      .in_ready_o (in_room),
      .in_data_i  (in_byte),
      .out_valid_o(job_in_valid_o),
      .out_ready_i(job_in_ready_i),
      .out_data_o (job_in_data_o)
  );

  // Wipe draws 0, 1, 2 and so on, which succeeds at the first attempt.
  logic [$clog2(4*T)-1:0] drawn_q;
  logic [15:0] draw;

  assign draw = 16'(drawn_q) >> 1;
  assign random_ready_o = job_random_ready_i && connected_q;
  assign job_random_valid_o = random_valid_i || wiping_q;
  assign job_random_data_o = wiping_q ? draw[8*drawn_q[0]+:8] : random_data_i;

  always_ff @(posedge clk_i) begin
    if (job_random_ready_i) drawn_q <= drawn_q + 1'b1;
    if (clear_o) drawn_q <= '0;
  end

  assign job_out_ready_o = giving_q && out_room;
  assign given = job_out_valid_i && job_out_ready_o;
  assign out_valid_o = out_full && connected_q;
  assign {out_last_o, out_data_o} = out_valid_o ? out_beat : '0;

  ckem_slice #(
      .Width(9)
  ) u_out (
      .clk_i,
      .rst_i      (rst_i || state_q == Idle),
      .in_valid_i (given),
      .in_ready_o (out_room),
      .in_data_i  ({last_q, job_out_data_i}),
      .out_valid_o(out_full),
      .out_ready_i(out_ready_i || wiping_q),
      .out_data_o (out_beat)
  );

endmodule
