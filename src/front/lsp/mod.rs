//! The language server. It translates between the protocol and `check`, `assist` and the scenario
//! runner, and knows nothing of the game itself.

// Each imports only those before it.

mod transport;

mod uri;

mod positions;

mod client;

mod background;

mod workspace;

mod findings;

mod edits;

mod requests;

mod server;

pub(super) use server::serve;
