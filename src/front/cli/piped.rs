//! Standard input, in whole lines as they arrive, so that a program can converse through a pipe.

use std::io::{self, Read};

use crate::base::text;
use crate::project::files::MAX_FILE;

pub(super) struct Piped {
    input: io::Take<io::Stdin>,
    pending: Vec<u8>,
    /// Whether nothing is given until the input ends.
    whole: bool,
    ended: bool,
}

impl Piped {
    pub fn new(whole: bool) -> Piped {
        Piped { input: io::stdin().take(MAX_FILE + 1), pending: Vec::new(), whole, ended: false }
    }

    /// `None` once all has been given.
    pub fn next_lines(&mut self) -> Result<Option<String>, String> {
        let mut block = vec![0; 1 << 16];
        while !self.ended {
            let size = match self.input.read(&mut block) {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
                read => read.map_err(|error| error.to_string())?,
            };
            if self.input.limit() == 0 {
                return Err("it is larger than 4 MiB".to_owned());
            }
            self.pending.extend(&block[..size]);
            self.ended = size == 0;
            // UTF-16 cannot be cut at a byte.
            self.whole |= block[..size].contains(&0);
            let last_break = self.pending.iter().rposition(|&byte| byte == b'\n');
            let end = if self.ended {
                Some(self.pending.len())
            } else {
                last_break.filter(|_| !self.whole).map(|at| at + 1)
            };
            if let Some(end) = end {
                return text::decode(self.pending.drain(..end).as_slice()).map(Some);
            }
        }
        Ok(None)
    }
}
