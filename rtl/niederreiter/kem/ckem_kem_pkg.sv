// SPDX-License-Identifier: MIT OR Apache-2.0
//
// The commands of ckem_kem, their results, and their lengths in bytes.
package ckem_kem_pkg;

  typedef enum logic [2:0] {
    KeyGen = 3'd1,
    Export = 3'd2,
    Import = 3'd3,
    Encap  = 3'd4,
    Decap  = 3'd5,
    Wipe   = 3'd6
  } command_e;

  typedef enum logic [2:0] {
    Ok                  = 3'd0,
    NoKey               = 3'd1,
    MalformedPublicKey  = 3'd2,
    MalformedCiphertext = 3'd3,
    Randomness          = 3'd4,
    UnknownCommand      = 3'd5,
    Aborted             = 3'd6
  } status_e;

  localparam int SeedBytes = 32;
  localparam int SharedSecretBytes = 32;

  function automatic int bytes_for(int bits);
    return (bits + 7) / 8;
  endfunction

  function automatic int public_key_bytes(int m, int n, int t);
    return m * t * bytes_for(n - m * t);
  endfunction

  function automatic int ciphertext_bytes(int m, int t);
    return bytes_for(m * t);
  endfunction

  // What one attempt at an error vector takes from the random stream: two bytes for each draw.
  function automatic int attempt_bytes(int m, int n, int t);
    return n == 1 << m ? 2 * t : 4 * t;
  endfunction

  // What a command takes, whether or not it succeeds.
  function automatic int input_bytes(logic [2:0] command, int m, int n, int t);
    case (command)
      KeyGen:  return SeedBytes;
      Import:  return public_key_bytes(m, n, t);
      Decap:   return ciphertext_bytes(m, t);
      default: return 0;
    endcase
  endfunction

  // What a command gives if it succeeds.
  function automatic int output_bytes(logic [2:0] command, int m, int n, int t);
    case (command)
      Export:  return public_key_bytes(m, n, t);
      Encap:   return ciphertext_bytes(m, t) + SharedSecretBytes;
      Decap:   return SharedSecretBytes;
      default: return 0;
    endcase
  endfunction

endpackage
