//! Where the server is reached, and which requests are therefore meant for it.

use std::net::{IpAddr, Ipv4Addr};
use std::str::FromStr;

use axum::http::Uri;
use axum::http::uri::Authority;

/// The address of a tunnel or a reverse proxy.
#[derive(Clone, Debug)]
pub(crate) struct PublicUrl {
    /// As a browser writes it: `https://example.org`.
    origin: String,
    host: String,
    /// Empty, or a path such as `/kharnage`.
    prefix: String,
}

impl FromStr for PublicUrl {
    type Err = String;

    fn from_str(written: &str) -> Result<PublicUrl, String> {
        let wrong = || "write it as in https://example.org or https://example.org/table".to_owned();
        let uri: Uri = written.trim().parse().map_err(|_| wrong())?;
        let (scheme @ ("http" | "https"), Some(authority), None) =
            (uri.scheme_str().unwrap_or_default(), uri.authority(), uri.query())
        else {
            return Err(wrong());
        };
        let usual = if scheme == "https" { 443 } else { 80 };
        let port = authority.port_u16().filter(|&port| port != usual);
        let host = authority.host().to_ascii_lowercase();
        Ok(PublicUrl {
            origin: format!(
                "{scheme}://{host}{}",
                port.map_or(String::new(), |it| format!(":{it}"))
            ),
            host,
            prefix: uri.path().trim_end_matches('/').to_owned(),
        })
    }
}

pub(super) struct Address {
    pub port: u16,
    pub is_shared: bool,
    pub public: Option<PublicUrl>,
}

impl Address {
    /// For a browser on this computer.
    pub fn local(&self, key: &str) -> String {
        format!("{}{key}/", self.at(Ipv4Addr::LOCALHOST))
    }

    fn at(&self, ip: Ipv4Addr) -> String {
        format!("http://{ip}:{}/", self.port)
    }

    /// What a playtester's link begins with.
    pub fn for_players(&self) -> String {
        self.outside().unwrap_or_else(|| self.at(Ipv4Addr::LOCALHOST))
    }

    /// [`Address::for_players`], if other computers can reach it.
    pub fn outside(&self) -> Option<String> {
        match &self.public {
            Some(PublicUrl { origin, prefix, .. }) => Some(format!("{origin}{prefix}/")),
            None if self.is_shared => Some(self.at(network_address()?)),
            None => None,
        }
    }

    /// Any site can make its own name lead here, so a name must be known. No site has a number.
    pub fn has_host(&self, host: &str) -> bool {
        let Ok(authority) = host.parse::<Authority>() else { return false };
        let name = authority.host().to_ascii_lowercase();
        match name.trim_matches(['[', ']']).parse::<IpAddr>() {
            _ if self.public.as_ref().is_some_and(|url| url.host == name) => true,
            Ok(number) => number.is_loopback() || self.is_shared,
            Err(_) => name == "localhost",
        }
    }

    /// Whether a page at `origin` is our own. A proxy may have put another `host` in the request.
    pub fn has_origin(&self, origin: &str, host: &str) -> bool {
        let authority = origin.strip_prefix("http://").or(origin.strip_prefix("https://"));
        authority.is_some_and(|it| it.eq_ignore_ascii_case(host))
            || self.public.as_ref().is_some_and(|url| url.origin.eq_ignore_ascii_case(origin))
    }

    /// `path` without the proxy's prefix, which the proxy may have taken off already.
    pub fn within<'a>(&self, path: &'a str) -> &'a str {
        let rest = self.public.as_ref().and_then(|url| path.strip_prefix(&url.prefix));
        rest.filter(|rest| rest.starts_with('/')).unwrap_or(path)
    }
}

/// This computer's address on the local network. Those of homes come before those of containers.
fn network_address() -> Option<Ipv4Addr> {
    let interfaces = if_addrs::get_if_addrs().ok()?.into_iter();
    let numbers = interfaces.filter_map(|interface| match interface.ip() {
        IpAddr::V4(ip) if !ip.is_loopback() && !ip.is_link_local() => {
            let rank = [192, 10, 172].iter().position(|&first| ip.octets()[0] == first);
            Some(((!interface.is_oper_up(), interface.is_p2p(), !ip.is_private(), rank), ip))
        }
        _ => None,
    });
    numbers.min().map(|(_, ip)| ip)
}
