//! HQC, exchanged with Bouncy Castle through `java/HqcPeer.java`.

mod bouncy_castle;
mod exchange;

use bouncy_castle::BouncyCastle;
use codekem::Scheme;
use exchange::{Pair, exchange};

#[test]
fn bouncy_castle_at_every_level() {
    for scheme in Scheme::all().filter(|scheme| scheme.family() == "hqc") {
        let peer = BouncyCastle::start(&["HqcPeer", scheme.name()]);
        exchange(
            scheme,
            Pair::from(peer.ask("keygen", &[])),
            |pk| Pair::from(peer.ask("encap", &[pk])),
            |(_, sk), ct| peer.ask::<1>("decap", &[sk, ct]).concat(),
        );
    }
}
