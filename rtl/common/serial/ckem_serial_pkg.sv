// SPDX-License-Identifier: MIT OR Apache-2.0
//
// The numbers of the serial protocol, which docs/reference/protocol.md defines, and how a core
// describes itself to ckem_serial.
package ckem_serial_pkg;

  typedef enum logic [7:0] {
    CodeIdentify     = 8'h01,
    CodeDescribe     = 8'h02,
    CodeWipe         = 8'h03,
    CodeStart        = 8'h04,
    CodeInput        = 8'h05,
    CodeRandom       = 8'h06,
    CodeNext         = 8'h07,
    CodeDone         = 8'h80,
    CodeWantInput    = 8'h81,
    CodeWantRandom   = 8'h82,
    CodeOutput       = 8'h83,
    ErrorDamaged     = 8'h90,
    ErrorOversized   = 8'h91,
    ErrorUnknown     = 8'h92,
    ErrorLength      = 8'h93,
    ErrorOrder       = 8'h94,
    ErrorUnsupported = 8'h95,
    ErrorKey         = 8'h97,
    ErrorDecrypt     = 8'h98,
    ErrorRandomness  = 8'h99,
    ErrorInternal    = 8'h9a
  } code_e;

  // SLIP's special bytes (RFC 1055).
  typedef enum logic [7:0] {
    SlipEnd           = 8'hc0,
    SlipEscape        = 8'hdb,
    SlipEscapedEnd    = 8'hdc,
    SlipEscapedEscape = 8'hdd
  } slip_e;

  typedef enum int {
    OpKeygen         = 0,
    OpEncrypt        = 1,
    OpDecrypt        = 2,
    OpEncap          = 3,
    OpDecap          = 4,
    OpKeygenFromSeed = 5,
    OpDecapFromSeed  = 6
  } operation_e;

  // What an operation takes, and the engine's commands that it runs. They share its input and its
  // output, in order. 0 is no command, and an operation with no first command is not offered. If
  // the second repeats, it runs as long as there is input, and `input_bytes` is the first's alone.
  typedef struct packed {
    logic [31:0] input_bytes;
    logic [7:0]  first;
    logic [7:0]  second;
    logic        repeats;
  } job_t;

  // The register of zlib's CRC-32 after one more byte. It starts as all ones.
  function automatic logic [31:0] crc32(logic [31:0] crc, logic [7:0] data);
    crc ^= 32'(data);
    for (int i = 0; i < 8; i++) crc = (crc >> 1) ^ (32'hedb88320 & {32{crc[0]}});
    return crc;
  endfunction

  // Up to 24 characters, laid out as a string literal is: the last in the low byte.
  typedef logic [23:0][7:0] text_t;

  function automatic int text_length(text_t text);
    int length = 0;
    for (int i = 0; i < 24; i++) if (text[i] != 0) length = i + 1;
    return length;
  endfunction

  function automatic text_t text_join(text_t head, text_t tail);
    return head << 8 * text_length(tail) | tail;
  endfunction

  // The text, and then a positive number in decimal.
  function automatic text_t text_number(text_t head, int number);
    text_t digits = '0;
    for (int i = 0; i < 10; i++) begin
      if (number > 0) digits[i] = "0" + 8'(number % 10);
      number /= 10;
    end
    return text_join(head, digits);
  endfunction

  // The characters as a payload has them: the first in the low byte.
  function automatic text_t text_bytes(text_t text);
    text_t bytes = '0;
    int length = text_length(text);
    for (int i = 0; i < 24; i++) if (i < length) bytes[i] = text[length-1-i];
    return bytes;
  endfunction

endpackage
