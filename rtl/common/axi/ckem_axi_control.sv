// SPDX-License-Identifier: MIT OR Apache-2.0
//
// The registers of ckem_axi_pkg, and the course of a command, for any engine with the handshakes of
// ckem_kem. docs/reference/hardware.md describes them as a driver sees them.
//
// A command that comes while another runs is refused, and changes nothing else. Only the wipe is
// always accepted: it aborts what runs, and does not wait for any stream.
//
//   Name, Version, Constants  what those registers read
//   WipeCommand               the engine's wipe, which must ignore `abort_o`
//   NoCommand                 one that the engine does not know; it stands for any that is too wide
//   write_*, read_*           from ckem_axi_lite
//   short_i to empty_i        from ckem_axi_input and ckem_axi_output
//   abort_o to flags_i        the engine; `status_i` is 0 for success
module ckem_axi_control #(
    parameter int CommandWidth = 3,
    parameter logic [31:0] Name = '0,
    parameter logic [31:0] Version = '0,
    parameter logic [7:0][31:0] Constants = '0,
    parameter logic [CommandWidth-1:0] WipeCommand = '1,
    parameter logic [CommandWidth-1:0] NoCommand = '0
) (
    input  logic                    clk_i,
    input  logic                    rst_i,
    output logic                    interrupt_o,
    input  logic                    write_i,
    input  logic [             5:0] write_addr_i,
    input  logic [            31:0] write_data_i,
    input  logic [             5:0] read_addr_i,
    output logic [            31:0] read_data_o,
    input  logic                    short_i,
    input  logic                    long_i,
    input  logic                    dropping_i,
    input  logic                    empty_i,
    output logic                    abort_o,
    output logic                    command_valid_o,
    input  logic                    command_ready_i,
    output logic [CommandWidth-1:0] command_o,
    input  logic                    done_i,
    input  logic [             6:0] status_i,
    input  logic [             7:0] flags_i
);
  import ckem_axi_pkg::*;

  typedef enum logic [1:0] {
    Idle,
    Issue,
    Run,
    Drain
  } state_e;

  state_e state_q;
  logic done_q, refused_q, enabled_q, is_command, is_wiping;
  logic [7:0] error_q;
  logic [CommandWidth-1:0] written;

  assign is_command = write_i && write_addr_i == RegCommand;
  assign written = write_data_i >> CommandWidth == 0 ? CommandWidth'(write_data_i) : NoCommand;
  assign is_wiping = command_o == WipeCommand;
  assign command_valid_o = state_q == Issue && !abort_o;

  always_ff @(posedge clk_i) begin
    abort_o <= 1'b0;
    interrupt_o <= enabled_q && (done_q || refused_q);
    if (write_i && write_addr_i == RegInterrupt) enabled_q <= write_data_i[0];
    if (write_i && write_addr_i == RegStatus) begin
      if (write_data_i[StatusDone]) done_q <= 1'b0;
      if (write_data_i[StatusRefused]) refused_q <= 1'b0;
    end

    unique case (state_q)
      Idle:  ;
      Issue: if (command_valid_o && command_ready_i) state_q <= Run;
      Run: begin
        if (short_i || long_i) {abort_o, error_q} <= {1'b1, short_i ? ShortInput : LongInput};
        if (done_i && error_q == 0) error_q <= 8'(status_i);
        if (done_i) state_q <= Drain;
      end
      Drain:
      if (empty_i || is_wiping) begin
        state_q <= Idle;
        done_q  <= 1'b1;
      end
    endcase

    if (is_command && state_q != Idle && written != WipeCommand) begin
      refused_q <= 1'b1;
    end else if (is_command && (state_q == Idle || !is_wiping)) begin
      state_q <= Issue;
      command_o <= written;
      abort_o <= state_q != Idle;
      {done_q, refused_q, error_q} <= '0;
    end

    if (rst_i) begin
      state_q <= Idle;
      {abort_o, interrupt_o, enabled_q, done_q, refused_q, error_q} <= '0;
    end
  end

  always_comb begin
    read_data_o = '0;
    case (read_addr_i)
      RegName:      read_data_o = Name;
      RegVersion:   read_data_o = Version;
      RegCommand:   if (state_q != Idle) read_data_o = 32'(command_o);
      RegInterrupt: read_data_o[0] = enabled_q;
      RegStatus: begin
        read_data_o[StatusReady] = state_q == Idle;
        read_data_o[StatusDone] = done_q;
        read_data_o[StatusRefused] = refused_q;
        read_data_o[StatusDropping] = dropping_i;
        read_data_o[StatusError+:8] = error_q;
        read_data_o[StatusFlags+:8] = flags_i;
      end
      default:      if (read_addr_i >= RegConstants) read_data_o = Constants[read_addr_i[4:2]];
    endcase
  end

endmodule
