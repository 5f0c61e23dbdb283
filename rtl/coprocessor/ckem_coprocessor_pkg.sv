// SPDX-License-Identifier: MIT OR Apache-2.0
//
// What a driver sees of the coprocessor, beyond the registers of ckem_axi_pkg. This is the one
// source of these numbers: tests check the driver and the data sheet against it.
package ckem_coprocessor_pkg;
  import ckem_preset_pkg::*;

  // The first seven, and their codes, are Table 2 of López-García and Cantó-Navarro.
  typedef enum logic [3:0] {
    Product       = 4'd0,
    ProductMod    = 4'd1,
    ProductAdd    = 4'd2,
    ProductAddMod = 4'd3,
    Divide        = 4'd4,
    Locate        = 4'd8,
    SetG          = 4'd14,
    Load          = 4'd5,
    Read          = 4'd6,
    SetSupport    = 4'd10,
    Decode        = 4'd11,
    Wipe          = 4'd15
  } operation_e;

  // The code that the paper leaves unused.
  localparam logic [3:0] NoOperation = 4'd9;

  // The lowest bit of each field of a command.
  typedef enum int {
    FieldOperation = 0,
    FieldOp1       = 4,
    FieldOp2       = 7,
    FieldOp3       = 10,
    FieldResult    = 13,
    FieldTerms     = 16
  } field_e;

  localparam int CommandWidth = FieldTerms + 10;

  typedef enum logic [3:0] {
    Ok             = 4'd0,
    NoG            = 4'd1,
    NoSupport      = 4'd2,
    Oversized      = 4'd3,
    DivisionByZero = 4'd4,
    UnknownCommand = 4'd5,
    Aborted        = 4'd6,
    Malformed      = 4'd7,
    BadG           = 4'd8,
    Undecodable    = 4'd9
  } status_e;

  // The lowest bit of each flag, in the status register. The last has 4 bits.
  typedef enum int {
    FlagG       = 16,
    FlagSupport = 17,
    FlagOutput  = 18,
    FlagStep    = 20
  } flag_e;

  // How far Decode is. The steps are the rows of the paper's Table 4.
  typedef enum logic [3:0] {
    StepInput       = 4'd0,
    StepSyndrome    = 4'd1,
    StepInverse     = 4'd2,
    StepSquareRoot  = 4'd3,
    StepKeyEquation = 4'd4,
    StepLocator     = 4'd5,
    StepRoots       = 4'd6,
    StepOutput      = 4'd7
  } step_e;

  typedef enum logic [5:0] {
    RegLength = 6'h14
  } more_registers_e;

  // The lanes that visit the support in ten passes, three or one.
  function automatic int default_sweep_lanes(int preset, int t);
    int lanes = t / by_preset(preset, 10, 3, 1) + 1;
    return lanes < 2 ? 2 : lanes;
  endfunction

  function automatic int default_euclid_stages(int preset, int t);
    return 1 << $clog2(t / by_preset(preset, 40, 10, 5) + 1);
  endfunction

endpackage
