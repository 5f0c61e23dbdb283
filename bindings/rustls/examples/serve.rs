//! Serves a page that names the key exchange: `serve CERTIFICATE KEY ADDRESS`.

use codekem_rustls::ServerConfigs;
use rustls::crypto::aws_lc_rs::default_provider;
use rustls::pki_types::{CertificateDer, PrivateKeyDer, pem::PemObject};
use rustls::server::{AcceptedAlert, Acceptor};
use rustls::{ServerConfig, ServerConnection, StreamOwned};
use std::error::Error;
use std::io::{BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::time::Duration;

type Result<T = ()> = std::result::Result<T, Box<dyn Error>>;

fn main() -> Result {
    let arguments = Vec::from_iter(std::env::args().skip(1));
    let [certificate, key, address] = &arguments[..] else {
        return Err("usage: serve CERTIFICATE KEY ADDRESS".into());
    };
    let chain = CertificateDer::pem_file_iter(certificate)?;
    let chain = chain.collect::<std::result::Result<Vec<_>, _>>()?;
    let key = PrivateKeyDer::from_pem_file(key)?;

    let configs = ServerConfigs::new(default_provider(), |provider| {
        ServerConfig::builder_with_provider(provider)
            .with_safe_default_protocol_versions()?
            .with_no_client_auth()
            .with_single_cert(chain.clone(), key.clone_key())
    })?;
    for socket in TcpListener::bind(address)?.incoming() {
        if let Err(error) = answer(&configs, &socket?) {
            eprintln!("{error}");
        }
    }
    Ok(())
}

/// Reads the ClientHello, and then chooses a configuration.
fn accept(configs: &ServerConfigs, mut socket: &TcpStream) -> Result<ServerConnection> {
    let refuse = move |(error, mut alert): (rustls::Error, AcceptedAlert)| {
        let _ = alert.write_all(&mut { socket });
        error
    };
    let mut acceptor = Acceptor::default();
    while acceptor.read_tls(&mut socket)? > 0 {
        if let Some(accepted) = acceptor.accept().map_err(refuse)? {
            let config = configs.choose(&accepted.client_hello());
            return Ok(accepted.into_connection(config).map_err(refuse)?);
        }
    }
    Err("the client left before its hello".into())
}

fn answer(configs: &ServerConfigs, socket: &TcpStream) -> Result {
    socket.set_read_timeout(Some(Duration::from_secs(10)))?;
    let mut stream = StreamOwned::new(accept(configs, socket)?, socket);
    // A request's head ends in an empty line.
    for line in BufReader::new((&mut stream).take(64 << 10)).lines() {
        if line?.is_empty() {
            break;
        }
    }
    let group = stream.conn.negotiated_key_exchange_group().ok_or("no key exchange")?.name();
    let name = codekem_rustls::name(group).or(group.as_str()).unwrap_or("unknown");
    write!(stream, "HTTP/1.0 200 OK\r\n\r\nkey exchange: {name}\n")?;
    stream.conn.send_close_notify();
    Ok(stream.flush()?)
}
