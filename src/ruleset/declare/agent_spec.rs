//! How an agent is written: a name, then optional settings, as in `alphabeta:depth=6`.

use std::fmt;
use std::str::FromStr;

/// An agent's name and settings. What they mean is up to the `search` folder.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct AgentSpec {
    pub name: String,
    pub settings: Vec<(String, String)>,
}

impl AgentSpec {
    /// The last value given for a setting.
    pub fn get(&self, key: &str) -> Option<&str> {
        let found = self.settings.iter().rfind(|setting| setting.0 == key);
        found.map(|setting| setting.1.as_str())
    }
}

impl FromStr for AgentSpec {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (name, settings) = text.split_once(':').unwrap_or((text, ""));
        let settings = settings.split(',').filter(|it| !it.trim().is_empty()).map(|setting| {
            let (key, value) = setting.split_once('=').ok_or_else(|| {
                let refusal = format!("the agent setting `{setting}` needs a value, as in `alphabeta:depth=6`");
                crate::ruleset::with_typing_mistake(refusal, if setting.contains(':') { setting } else { settings })
            })?;
            Ok((key.trim().to_lowercase(), value.trim().to_owned()))
        });
        Ok(Self { name: name.trim().to_lowercase(), settings: settings.collect::<Result<_, String>>()? })
    }
}

impl fmt::Display for AgentSpec {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.name)?;
        for (index, (key, value)) in self.settings.iter().enumerate() {
            write!(f, "{}{key}={value}", if index == 0 { ':' } else { ',' })?;
        }
        Ok(())
    }
}
