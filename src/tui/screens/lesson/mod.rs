//! A lesson being played: a search at one moment, with a caption under it.

mod exhibit;
mod keys;
mod layout;
mod screen;
mod state;

pub use exhibit::Exhibit;
pub use keys::SET_ASIDE;
pub use state::Slideshow;
