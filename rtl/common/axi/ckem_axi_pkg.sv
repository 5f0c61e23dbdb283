// SPDX-License-Identifier: MIT OR Apache-2.0
//
// The register map of every core. This is its one source: the bus tests read it from here, and
// check the data sheet against it.
package ckem_axi_pkg;

  // The byte address of each 32-bit register. The core's constants follow the first, in order.
  typedef enum logic [5:0] {
    RegName      = 6'h00,
    RegVersion   = 6'h04,
    RegCommand   = 6'h08,
    RegStatus    = 6'h0c,
    RegInterrupt = 6'h10,
    RegConstants = 6'h20
  } register_e;

  // The lowest bit of each field of the status. The last two have 8 bits.
  typedef enum int {
    StatusReady    = 0,
    StatusDone     = 1,
    StatusRefused  = 2,
    StatusDropping = 3,
    StatusError    = 8,
    StatusFlags    = 16
  } status_field_e;

  // The errors that the front end finds. An engine's own are below these, and 0 is success.
  typedef enum logic [7:0] {
    ShortInput = 8'h80,
    LongInput  = 8'h81
  } stream_error_e;

endpackage
