//! Seals a message and opens it.

use codekem::{Identity, Scheme, SysRng};

fn main() -> Result<(), codekem::Error> {
    let keys = Identity::generate(Scheme::DEFAULT, &mut SysRng)?.expand();
    let sealed = codekem::seal(keys.recipient(), b"attack at dawn", b"orders", &mut SysRng)?;
    let opened = codekem::open(&keys, &sealed, b"orders")?;
    println!("{}", String::from_utf8_lossy(&opened));
    Ok(())
}
