use rustls::crypto::CryptoProvider;
use rustls::server::ClientHello;
use rustls::{NamedGroup, ServerConfig};
use std::sync::Arc;

/// Two configurations of one server: with our groups, and with the usual ones for other clients.
///
/// One cannot have both. A rustls server ranks the groups that it knows by name above any other, so
/// it would choose even P-384 over ours. Choose between these two with rustls's `Acceptor`, or with
/// `LazyConfigAcceptor` in tokio-rustls.
#[derive(Clone, Debug)]
pub struct ServerConfigs {
    ours: Arc<ServerConfig>,
    usual: Arc<ServerConfig>,
}

impl ServerConfigs {
    /// `configure` makes a configuration from a provider. It is called twice.
    pub fn new<E>(
        usual: CryptoProvider,
        mut configure: impl FnMut(Arc<CryptoProvider>) -> Result<ServerConfig, E>,
    ) -> Result<Self, E> {
        let ours = configure(crate::strict(usual.clone()).into())?.into();
        Ok(Self { ours, usual: configure(usual.into())?.into() })
    }

    /// The one that has the group which this client prefers.
    pub fn choose(&self, hello: &ClientHello) -> Arc<ServerConfig> {
        let having = |&group: &NamedGroup| {
            [&self.ours, &self.usual].into_iter().find(|config| {
                config.crypto_provider().kx_groups.iter().any(|it| it.name() == group)
            })
        };
        let offered = hello.named_groups().unwrap_or_default();
        offered.iter().find_map(having).unwrap_or(&self.usual).clone()
    }
}
