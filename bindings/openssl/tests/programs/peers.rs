//! The clients and the servers.

use crate::relay::{LOOPBACK, Meddling, PATIENCE, Relay, Sent};
use crate::{Sandbox, Setup, setting};
use codekem_rustls::ServerConfigs;
use rustls::crypto::{CryptoProvider, aws_lc_rs::default_provider};
use rustls::pki_types::{CertificateDer, PrivateKeyDer, pem::PemObject};
use rustls::server::Acceptor;
use rustls::{ClientConfig, ClientConnection, ServerConfig, StreamOwned};
use std::io::{BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

const REQUEST: &str = "GET /page HTTP/1.0\r\n\r\n";
const PAGE: &str = "attack at dawn";

#[derive(Clone)]
pub enum Peer {
    /// `s_client` or `s_server`, with these further arguments.
    OpenSsl(Setup, Vec<String>),
    /// curl or nginx.
    Web(Setup),
    Rustls(CryptoProvider),
    /// With our groups and the usual ones, as the guide sets up a client or a server.
    OurRustls,
}

impl Peer {
    pub fn openssl() -> Self {
        Self::OpenSsl(Setup::Configured, vec![])
    }

    pub fn openssl_with(arguments: &[&str]) -> Self {
        Self::OpenSsl(Setup::Configured, arguments.iter().map(|it| it.to_string()).collect())
    }

    pub fn rustls_with(group: &str) -> Self {
        let kx_groups = vec![codekem_rustls::group(group).unwrap()];
        Self::Rustls(CryptoProvider { kx_groups, ..default_provider() })
    }
}

#[derive(Debug)]
pub struct Outcome {
    pub got_page: bool,
    pub client: Sent,
    pub server: Sent,
    /// All that the client printed.
    pub said: String,
}

impl Outcome {
    /// The group of a handshake that worked, and how many hellos the client needed.
    #[track_caller]
    pub fn agreed(&self) -> (u16, usize) {
        assert!(self.got_page, "{self:?}");
        (self.server.hellos.last().unwrap()[0], self.client.hellos.len())
    }
}

/// A server that is a program. It ends with this value.
pub struct Running(pub Child);

impl Drop for Running {
    fn drop(&mut self) {
        // SIGKILL would leave nginx's workers behind.
        Command::new("sh").args(["-c", &format!("kill {}", self.0.id())]).status().unwrap();
        self.0.wait().unwrap();
    }
}

pub fn free_port() -> u16 {
    TcpListener::bind((LOOPBACK, 0)).unwrap().local_addr().unwrap().port()
}

pub fn wait_for(port: u16) {
    let start = Instant::now();
    while TcpStream::connect((LOOPBACK, port)).is_err() {
        assert!(start.elapsed() < PATIENCE, "the server did not start");
        std::thread::sleep(Duration::from_millis(5));
    }
}

impl Sandbox {
    pub fn connect(&self, client: &Peer, server: &Peer) -> Outcome {
        self.meddle(client, server, Default::default())
    }

    pub fn meddle(&self, client: &Peer, server: &Peer, meddling: [Meddling; 2]) -> Outcome {
        let (port, _server) = match server {
            Peer::OpenSsl(setup, arguments) => self.s_server(*setup, arguments),
            Peer::Web(setup) => self.nginx(*setup),
            Peer::Rustls(provider) => (self.rustls_server(Some(provider.clone())), None),
            Peer::OurRustls => (self.rustls_server(None), None),
        };
        let relay = Relay::start(port, meddling);
        let said = match client {
            Peer::OpenSsl(setup, arguments) => self.s_client(*setup, arguments, relay.port),
            Peer::Web(setup) => self.curl(*setup, relay.port),
            Peer::Rustls(provider) => self.rustls_client(provider.clone(), relay.port),
            Peer::OurRustls => self.rustls_client(codekem_rustls::client_provider(), relay.port),
        };
        let [client, server] = relay.finish();
        Outcome { got_page: said.contains(PAGE), client, server, said }
    }

    fn s_server(&self, setup: Setup, arguments: &[String]) -> (u16, Option<Running>) {
        self.write("page", PAGE);
        let mut command = self.command(setting("OPENSSL"), setup);
        command.args("s_server -WWW -cert site.crt -key site.key -accept".split(' '));
        command.arg(format!("{LOOPBACK}:0")).args(arguments);
        let mut server = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        let mut lines = BufReader::new(server.stdout.as_mut().unwrap()).lines().map(Result::unwrap);
        let line = lines.find(|line| line.starts_with("ACCEPT"));
        let server = Running(server);
        (line.expect("s_server ended").rsplit(':').next().unwrap().parse().unwrap(), Some(server))
    }

    fn s_client(&self, setup: Setup, arguments: &[String], port: u16) -> String {
        self.write("request", REQUEST);
        let mut command = self.command(setting("OPENSSL"), setup);
        command.args("s_client -ign_eof -verify_return_error -CAfile site.crt -connect".split(' '));
        command.arg(format!("{LOOPBACK}:{port}")).args(arguments);
        printed(command.stdin(std::fs::File::open(self.path("request")).unwrap()))
    }

    fn nginx(&self, setup: Setup) -> (u16, Option<Running>) {
        let port = free_port();
        let folders = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"];
        let folders = folders.map(|name| format!("{name}_temp_path temp;")).concat();
        let site = format!(
            "listen {LOOPBACK}:{port} ssl; ssl_protocols TLSv1.2 TLSv1.3;
            ssl_certificate site.crt; ssl_certificate_key site.key;
            return 200 '{PAGE}, by way of $ssl_curve';"
        );
        let http = format!("http {{ access_log off; {folders} server {{ {site} }} }}");
        self.write(
            "nginx.conf",
            format!("daemon off; user nobody nogroup; pid nginx.pid; events {{}} {http}"),
        );
        let mut command = self.command(setting("NGINX_PROGRAM"), setup);
        command.args(["-e", "stderr", "-c", "nginx.conf", "-p"]).arg(self.path(""));
        let server = Running(command.spawn().unwrap());
        wait_for(port);
        (port, Some(server))
    }

    fn curl(&self, setup: Setup, port: u16) -> String {
        let mut command = self.command(setting("CURL_PROGRAM"), setup);
        command.args(["-q", "-v", "--noproxy", "*", "--max-time", "60", "--cacert", "site.crt"]);
        command.args(["--resolve", &format!("localhost:{port}:{LOOPBACK}")]);
        printed(command.arg(format!("https://localhost:{port}/page")))
    }

    fn certificate(&self) -> CertificateDer<'static> {
        CertificateDer::from_pem_slice(&self.read("site.crt")).unwrap()
    }

    /// Answers one connection, with one provider or else with a choice of two.
    fn rustls_server(&self, provider: Option<CryptoProvider>) -> u16 {
        let configure = |provider| {
            let key = PrivateKeyDer::from_pem_slice(&self.read("site.key")).unwrap();
            let config = ServerConfig::builder_with_provider(provider);
            let config = config.with_safe_default_protocol_versions()?.with_no_client_auth();
            config.with_single_cert(vec![self.certificate()], key)
        };
        let single = provider.map(|provider| configure(provider.into()).unwrap().into());
        let configs = ServerConfigs::new(default_provider(), configure).unwrap();
        let listener = TcpListener::bind((LOOPBACK, 0)).unwrap();
        let port = listener.local_addr().unwrap().port();
        std::thread::spawn(move || -> std::io::Result<_> {
            let (mut socket, mut acceptor) = (&listener.accept()?.0, Acceptor::default());
            let accepted = loop {
                assert_ne!(acceptor.read_tls(&mut socket)?, 0, "no hello came");
                if let Some(accepted) = acceptor.accept().unwrap() {
                    break accepted;
                }
            };
            let config = single.unwrap_or_else(|| configs.choose(&accepted.client_hello()));
            match accepted.into_connection(config).map(|it| StreamOwned::new(it, socket)) {
                Err((_, mut alert)) => alert.write_all(&mut socket)?,
                Ok(mut stream) => {
                    if stream.read(&mut [0; 1024]).is_ok() {
                        write!(stream, "HTTP/1.0 200 OK\r\n\r\n{PAGE}")?;
                        stream.conn.send_close_notify();
                        stream.flush()?;
                    }
                }
            }
            // To close with bytes unread could lose those that were sent.
            socket.shutdown(std::net::Shutdown::Write)?;
            socket.read_to_end(&mut Vec::new())
        });
        port
    }

    fn rustls_client(&self, provider: CryptoProvider, port: u16) -> String {
        let mut roots = rustls::RootCertStore::empty();
        roots.add(self.certificate()).unwrap();
        let config = ClientConfig::builder_with_provider(provider.into());
        let config = config.with_safe_default_protocol_versions().unwrap();
        let config = config.with_root_certificates(roots).with_no_client_auth();
        let connection = ClientConnection::new(config.into(), "localhost".try_into().unwrap());
        let socket = TcpStream::connect((LOOPBACK, port)).unwrap();
        let (mut stream, mut page) = (StreamOwned::new(connection.unwrap(), socket), String::new());
        let end =
            stream.write_all(REQUEST.as_bytes()).and_then(|()| stream.read_to_string(&mut page));
        format!("{page}\n{end:?}\n{:?}", stream.conn.negotiated_key_exchange_group())
    }
}

fn printed(command: &mut Command) -> String {
    let output = command.output().unwrap();
    String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into()
}
