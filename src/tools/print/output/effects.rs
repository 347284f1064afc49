//! SVG art that a PDF holds as pixels. A PDF has no filters, and its readers each mask, blend
//! and tile in their own way, so such art gets the very pixels that the card's PNG has.

use resvg::tiny_skia::{IntRect, Path, Pixmap, Transform};
use resvg::usvg::{BlendMode, ClipPath, Group, Node, Paint, SpreadMethod, Tree};

use super::raster::grid;
use crate::tools::print::draw::Area;

/// Where marks fall among the pixels of a card's PNG.
#[derive(Clone, Copy)]
pub(super) struct Window {
    size: (u32, u32),
    to_pixels: Transform,
    /// `None` if all is clipped away.
    visible: Option<IntRect>,
}

impl Window {
    /// `area` at `scale` pixels to a millimetre.
    pub fn new(area: Area, scale: f32) -> Window {
        let (width, height, to_pixels) = grid(area, scale);
        let visible = IntRect::from_xywh(0, 0, width, height);
        Window { size: (width, height), to_pixels, visible }
    }

    pub fn moved(self, by: Transform) -> Window {
        Window { to_pixels: self.to_pixels.pre_concat(by), ..self }
    }

    pub fn clipped(self, to: &Path) -> Window {
        let bounds = to.bounds().transform(self.to_pixels).and_then(|bounds| bounds.round_out());
        Window { visible: self.visible.zip(bounds).and_then(|(a, b)| a.intersect(&b)), ..self }
    }
}

/// Whether anything in `group` would not look the same as vectors.
pub(super) fn has_any(group: &Group) -> bool {
    let within = |node: &Node| {
        let mut found = match node {
            Node::Group(inner) => has_any(inner),
            Node::Path(path) => {
                let paints = [path.fill().map(|f| f.paint()), path.stroke().map(|s| s.paint())];
                paints.into_iter().flatten().any(repeats)
            }
            Node::Image(_) | Node::Text(_) => false,
        };
        node.subroots(|root| found = found || has_any(root));
        found
    };
    !group.filters().is_empty()
        || group.mask().is_some()
        || group.clip_path().is_some_and(|clip| !is_one_shape(clip))
        || group.blend_mode() != BlendMode::Normal
        || group.children().iter().any(within)
}

fn repeats(paint: &Paint) -> bool {
    match paint {
        Paint::Color(_) => false,
        Paint::LinearGradient(gradient) => gradient.spread_method() != SpreadMethod::Pad,
        Paint::RadialGradient(gradient) => gradient.spread_method() != SpreadMethod::Pad,
        Paint::Pattern(_) => true,
    }
}

/// Several shapes would become one path, with holes where they overlap.
fn is_one_shape(clip: &ClipPath) -> bool {
    let mut group = clip.root();
    while let [Node::Group(inner)] = group.children()
        && inner.clip_path().is_none()
    {
        group = inner;
    }
    matches!(group.children(), [Node::Path(_)]) && clip.clip_path().is_none_or(is_one_shape)
}

/// What shows of `tree`, and the way from those pixels to its own units.
pub(super) fn render(tree: &Tree, window: Window) -> Option<(Pixmap, Transform)> {
    // On the whole card, as the renderer cuts a filter's region by the size of what it draws on.
    let (width, height) = window.size;
    let (mut card, visible) = (Pixmap::new(width, height)?, window.visible?);
    resvg::render(tree, window.to_pixels, &mut card.as_mut());
    let place = window.to_pixels.invert()?.pre_translate(visible.x() as f32, visible.y() as f32);
    Some((card.clone_rect(visible)?, place))
}

/// The pixels with colour and opacity apart. A reader scales the two apart too, so a clear pixel
/// takes the colour of one beside it: black would show as a dark edge.
pub(super) fn straight(pixmap: Pixmap) -> Vec<u8> {
    let width = pixmap.width() as usize;
    let mut bytes = pixmap.take_demultiplied();
    let pixels = bytes.as_chunks_mut::<4>().0;
    for at in 0..pixels.len() {
        if pixels[at][3] == 0 {
            let rows = [at.saturating_sub(width), at, at + width];
            let around = rows.into_iter().flat_map(|at| [at.saturating_sub(1), at, at + 1]);
            let solid =
                around.filter_map(|at| pixels.get(at).copied()).max_by_key(|pixel| pixel[3]);
            if let Some([red, green, blue, 1..=255]) = solid {
                pixels[at] = [red, green, blue, 0];
            }
        }
    }
    bytes
}
