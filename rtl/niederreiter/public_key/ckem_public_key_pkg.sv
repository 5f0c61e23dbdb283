// SPDX-License-Identifier: MIT OR Apache-2.0
//
// The default widths of the public key's blocks, for a key of `rows` = M·T by `k` = N − M·T bits.
package ckem_public_key_pkg;
  import ckem_preset_pkg::by_preset;

  function automatic int ceil_div(int a, int b);
    return (a + b - 1) / b;
  endfunction

  // The bits of a number that runs from 0 to count − 1.
  function automatic int index_width(int count);
    return count > 1 ? $clog2(count) : 1;
  endfunction

  function automatic int default_lanes(int preset);
    return by_preset(preset, 32, 64, 96);
  endfunction

  // The narrowest word that cuts the key into no more strips than the preset allows.
  function automatic int default_width(int preset, int k, int lanes);
    return lanes * (k < 1 ? 1 : ceil_div(k, lanes * by_preset(preset, 34, 11, 3)));
  endfunction

  function automatic int default_panel(int rows);
    return rows >= 32 ? 32 : rows >= 8 ? 8 : 2;
  endfunction

endpackage
