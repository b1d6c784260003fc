//! Where a host listens, and the links that lead there.

use std::net::{IpAddr, Ipv4Addr, SocketAddr};
use std::str::FromStr;

use axum::http::Uri;

use crate::ruleset::Seat;
use crate::store::Token;

/// The address of a tunnel or a reverse proxy, with no `/` at its end.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PublicUrl(String);

impl FromStr for PublicUrl {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let text = text.trim().trim_end_matches('/');
        let is_plain = |uri: Uri| matches!(uri.scheme_str(), Some("http" | "https")) && uri.query().is_none();
        if text.parse().is_ok_and(is_plain) && !text.contains('#') {
            Ok(Self(text.to_owned()))
        } else {
            Err("expected an address such as https://example.org/games")
        }
    }
}

/// Who can get to a host.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Reach {
    pub listen: IpAddr,
    /// With 0, it takes the port that the links had before, or else a free one.
    pub port: u16,
    pub public_url: Option<PublicUrl>,
}

impl Default for Reach {
    /// This machine alone.
    fn default() -> Self {
        Self { listen: Ipv4Addr::LOCALHOST.into(), port: 0, public_url: None }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Link {
    /// `None` for spectators.
    pub seat: Option<Seat>,
    pub url: String,
}

/// This machine's address on its local network. Home routers give out those that begin with 192, and containers seldom do.
fn own_address() -> Option<IpAddr> {
    let addresses = if_addrs::get_if_addrs().ok()?.into_iter().filter_map(|interface| match interface.ip() {
        IpAddr::V4(address) if !address.is_loopback() && !address.is_link_local() => Some(address),
        _ => None,
    });
    addresses
        .min_by_key(|address| (!address.is_private(), address.octets()[0] != 192, address.octets()[0]))
        .map(IpAddr::V4)
}

impl Reach {
    pub fn is_open(&self) -> bool {
        !self.listen.is_loopback()
    }

    /// What every link begins with.
    pub(super) fn base(&self) -> String {
        if let Some(PublicUrl(url)) = &self.public_url {
            return url.clone();
        }
        let own = || own_address().unwrap_or(Ipv4Addr::LOCALHOST.into());
        format!("http://{}", SocketAddr::new(if self.listen.is_unspecified() { own() } else { self.listen }, self.port))
    }
}

impl Link {
    pub(super) fn new(base: &str, seat: Option<Seat>, token: &Token) -> Self {
        Self { seat, url: format!("{base}/{}", token.as_str()) }
    }
}

/// Its rows of dark and light squares, without the light margin that it needs. A very long link has none.
pub fn qr_code(url: &str) -> Vec<Vec<bool>> {
    let Ok(code) = qrcode::QrCode::new(url) else { return Vec::new() };
    let squares: Vec<bool> = code.to_colors().into_iter().map(|color| color == qrcode::Color::Dark).collect();
    squares.chunks(code.width()).map(<[bool]>::to_vec).collect()
}
