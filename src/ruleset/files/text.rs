//! Turning bytes into text. Everything that reads a file or a pipe does so here.

/// Text as editors save it: UTF-8, or UTF-16 with a byte-order mark, and any line ending.
pub struct Decoded {
    /// With plain line feeds, and U+FFFD in place of bytes that are not text.
    pub text: String,
    is_whole: bool,
}

pub fn decode(bytes: &[u8]) -> Decoded {
    let (text, _, had_errors) = encoding_rs::UTF_8.decode(bytes);
    Decoded { text: text.replace("\r\n", "\n").replace('\r', "\n"), is_whole: !had_errors }
}

impl Decoded {
    /// The text, unless some of it was lost.
    pub fn whole(self) -> Result<String, String> {
        if self.is_whole {
            return Ok(self.text);
        }
        let line = 1 + self.text.lines().take_while(|it| !it.contains(char::REPLACEMENT_CHARACTER)).count();
        Err(format!("line {line} is not UTF-8 text; save the file as UTF-8"))
    }
}
