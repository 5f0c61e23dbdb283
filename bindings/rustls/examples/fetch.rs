//! Fetches a page, and names the key exchange: `fetch TRUSTED_CERTIFICATE HOST PORT`.

use rustls::pki_types::{CertificateDer, pem::PemObject};
use rustls::{ClientConfig, ClientConnection, RootCertStore, StreamOwned};
use std::error::Error;
use std::io::{self, Write};
use std::net::TcpStream;

fn main() -> Result<(), Box<dyn Error>> {
    let arguments = Vec::from_iter(std::env::args().skip(1));
    let [certificate, host, port] = &arguments[..] else {
        return Err("usage: fetch TRUSTED_CERTIFICATE HOST PORT".into());
    };
    let mut roots = RootCertStore::empty();
    roots.add(CertificateDer::from_pem_file(certificate)?)?;
    let config = ClientConfig::builder_with_provider(codekem_rustls::client_provider().into())
        .with_safe_default_protocol_versions()?
        .with_root_certificates(roots)
        .with_no_client_auth();

    let connection = ClientConnection::new(config.into(), host.clone().try_into()?)?;
    let mut stream = StreamOwned::new(connection, TcpStream::connect((&**host, port.parse()?))?);
    write!(stream, "GET / HTTP/1.0\r\nHost: {host}\r\n\r\n")?;
    io::copy(&mut stream, &mut io::stdout())?;
    let group = stream.conn.negotiated_key_exchange_group().ok_or("no key exchange")?.name();
    eprintln!("agreed on {}", codekem_rustls::name(group).or(group.as_str()).unwrap_or("unknown"));
    Ok(())
}
