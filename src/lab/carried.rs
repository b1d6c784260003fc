//! The networks that a run file carries, so that a resumed or merged run has the players that it began with.

use std::sync::Arc;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use serde::{Deserialize, Serialize};

use super::{Header, LabError};
use crate::game::Game;
use crate::network::{Fingerprint, Network, Networks};
use crate::search::Blueprint;

/// Each is a network's file, in Base64.
#[derive(Default, Serialize, Deserialize)]
#[serde(transparent)]
pub(super) struct Carried(Vec<String>);

/// The networks that some agents play with, each once.
pub(super) fn played_with<'a>(agents: impl IntoIterator<Item = &'a Blueprint>) -> Vec<&'a Arc<Network>> {
    let mut networks: Vec<&Arc<Network>> = Vec::new();
    for network in agents.into_iter().filter_map(Blueprint::network) {
        if networks.iter().all(|known| known.weights != network.weights) {
            networks.push(network);
        }
    }
    networks
}

impl Carried {
    pub fn by<'a>(agents: impl IntoIterator<Item = &'a Blueprint>) -> Self {
        let mut networks = played_with(agents);
        // One that is not adopted is the later of two.
        networks.sort_by_key(|network| !network.card.is_adopted);
        Self(networks.iter().map(|network| STANDARD.encode(network.to_bytes())).collect())
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// A game with those that are for its rules, and no others.
    pub fn equip(&self, game: Game) -> Result<Game, LabError> {
        let (mut networks, rules) = (Networks::default(), Fingerprint::of(game.rules()));
        for text in &self.0 {
            let network = Network::from_bytes(&STANDARD.decode(text).unwrap_or_default(), "the run file")
                .map_err(|fault| LabError::Refused(format!("the network in the run file {fault}")))?;
            if network.is_for(&rules, game.model()) {
                networks.add(Arc::new(network));
            }
        }
        Ok(game.with_networks(networks))
    }
}

impl Header {
    /// A game with the networks that this run began with, whatever has been trained since.
    pub fn equip(&self, game: Game) -> Result<Game, LabError> {
        let entries = self.plan.as_object().into_iter().flat_map(|plan| plan.values());
        let lists = entries.chain([&self.plan]).filter_map(|subject| subject["networks"].as_array());
        Carried(lists.flatten().filter_map(|text| Some(text.as_str()?.to_owned())).collect()).equip(game)
    }
}
