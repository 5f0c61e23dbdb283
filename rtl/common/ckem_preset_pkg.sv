// SPDX-License-Identifier: MIT OR Apache-2.0
//
// The three presets. Each block takes one, and derives from it the defaults of its own widths.
package ckem_preset_pkg;

  typedef enum int {
    Area     = 0,
    Balanced = 1,
    Time     = 2
  } preset_e;

  function automatic int by_preset(int preset, int for_area, int balanced, int for_time);
    return preset == Area ? for_area : preset == Balanced ? balanced : for_time;
  endfunction

endpackage
