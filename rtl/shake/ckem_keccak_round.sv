// SPDX-License-Identifier: MIT OR Apache-2.0
//
// One round of Keccak-f[1600] (FIPS 202, section 3.3), with no register. Lane (x, y) is at x + 5y.
module ckem_keccak_round (
    input  logic [24:0][63:0] lanes_i,
    input  logic [63:0]       constant_i,
    output logic [24:0][63:0] lanes_o
);
  // How far rho rotates a lane (Algorithm 2).
  function automatic int rotation(int lane);
    int x = 1, y = 0, distance = 0;
    for (int t = 0; t < 24; t++) begin
      if (x + 5 * y == lane) distance = (t + 1) * (t + 2) / 2 % 64;
      {x, y} = {y, (2 * x + 3 * y) % 5};
    end
    return distance;
  endfunction

  function automatic logic [63:0] rotated(logic [63:0] lane, int distance);
    return lane << distance | lane >> (64 - distance);
  endfunction

  logic [63:0] parity[5], effect[5], moved[5][5];

  for (genvar x = 0; x < 5; x++) begin : gen_sheet
    // Theta.
    assign parity[x] = lanes_i[x] ^ lanes_i[x+5] ^ lanes_i[x+10] ^ lanes_i[x+15] ^ lanes_i[x+20];
    assign effect[x] = parity[(x+4)%5] ^ rotated(parity[(x+1)%5], 1);

    for (genvar y = 0; y < 5; y++) begin : gen_lane
      localparam int Lane = x + 5 * y;
      localparam int Rotation = rotation(Lane);

      // Rho and pi, then chi and iota.
      assign moved[y][(2*x+3*y)%5] = rotated(lanes_i[Lane] ^ effect[x], Rotation);
      assign lanes_o[Lane] = moved[x][y] ^ (~moved[(x+1)%5][y] & moved[(x+2)%5][y])
          ^ (Lane == 0 ? constant_i : '0);
    end
  end

endmodule
