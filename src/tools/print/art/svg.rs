//! SVG art. It may link only to images in the project, it sees only the built-in fonts, and it is
//! refused if its references multiply into more than can be drawn.

use std::sync::{Arc, LazyLock, Mutex, PoisonError};

use resvg::usvg::roxmltree::{self, Document, ParsingOptions};
use resvg::usvg::{Group, ImageHrefResolver, ImageKind, Node, Options, Paint, Tree, fontdb};

use super::references::{self, MOST_ELEMENTS, spend, too_intricate};
use crate::base::text;
use crate::project::files;
use crate::tools::print::draw::{
    Art, CARD, Encoding, Font, Fonts, MOST_PIXELS, OTHER_KIND, Picture, Raster, measure,
};
use crate::tools::print::hash::hash;

/// The most millimetres across a pattern's tile or a filter's region, which are painted whole.
const WIDEST_LAYER: f32 = 4.0 * CARD.width;
/// Numbers past this, or below its inverse, overflow as they are multiplied.
const LARGEST: f32 = 1e7;

static FONTS: LazyLock<Arc<fontdb::Database>> = LazyLock::new(|| {
    let mut fonts = fontdb::Database::new();
    for font in Font::ALL {
        fonts.load_font_source(fontdb::Source::Binary(Arc::new(font.built_in().data)));
    }
    // The last resort for any family that is asked for.
    fonts.set_serif_family("Vollkorn");
    Arc::new(fonts)
});

/// Gives the bytes of a file in the project, or why not.
pub(crate) type Reader<'a> = dyn Fn(&str) -> Result<Vec<u8>, String> + Sync + 'a;

/// The images that an SVG holds or links to.
struct Images {
    pixels: u64,
    version: u64,
    fault: Option<String>,
}

impl Images {
    fn admit(&mut self, name: &str, data: Result<Arc<Vec<u8>>, String>) -> Option<ImageKind> {
        if self.fault.is_some() {
            return None;
        }
        let raster = data.and_then(|data| {
            self.version = hash(&[self.version, hash(&data)].map(u64::to_le_bytes).concat());
            self.pixels += measure(&data)?.1;
            if self.pixels > MOST_PIXELS {
                let most = MOST_PIXELS / 1_000_000;
                return Err(format!("the images come to more than {most} million pixels"));
            }
            Raster::whole(data)
        });
        match raster {
            Ok(Raster { encoding: Encoding::Png, data, .. }) => Some(ImageKind::PNG(data)),
            Ok(Raster { encoding: Encoding::Jpeg, data, .. }) => Some(ImageKind::JPEG(data)),
            Err(cause) => {
                self.fault = Some(format!("it holds {name}: {cause}"));
                None
            }
        }
    }
}

pub(super) fn parse(path: &str, data: &[u8], read: &Reader) -> Result<Art, String> {
    if data.starts_with(&[0x1f, 0x8b]) {
        return Err("it is compressed; save it as a plain SVG".to_owned());
    }
    let text = text::decode(data).unwrap_or_default();
    if !text.contains("<svg") && !text.contains(":svg") {
        return Err(OTHER_KIND.to_owned());
    }
    references::check_entities(&text)?;
    let nodes_limit = 3 * MOST_ELEMENTS as u32;
    let options = ParsingOptions { allow_dtd: true, nodes_limit, ..Default::default() };
    let document =
        Document::parse_with_options(text.trim_start(), options).map_err(|e| match e {
            roxmltree::Error::NodesLimitReached => too_intricate(),
            _ => format!("the SVG is damaged: {e}"),
        })?;
    references::check(&document)?;

    let images =
        Mutex::new(Images { pixels: 0, version: hash(text.trim().as_bytes()), fault: None });
    let admit =
        |name: &str, data| images.lock().unwrap_or_else(PoisonError::into_inner).admit(name, data);
    let options = Options {
        fontdb: FONTS.clone(),
        image_href_resolver: ImageHrefResolver {
            resolve_data: Box::new(|_, data, _| admit("an image", Ok(data))),
            resolve_string: Box::new(|link, _| {
                let data = beside(path, link).and_then(|path| read(&path));
                admit(&format!("a link to `{link}`"), data.map(Arc::new))
            }),
        },
        ..Options::default()
    };
    let tree = Tree::from_xmltree(&document, &options);
    let tree = tree.map_err(|error| format!("the SVG is damaged: {error}"))?;
    let images = images.lock().unwrap_or_else(PoisonError::into_inner);
    if let Some(fault) = &images.fault {
        return Err(fault.clone());
    }
    let (width, height) = (tree.size().width(), tree.size().height());
    let scale = (CARD.width / width).max(CARD.width / height);
    if !(is_in_range(width) && is_in_range(height)) {
        return Err(OUT_OF_RANGE.to_owned());
    }
    count_drawn(tree.root(), scale, 0, &mut { MOST_ELEMENTS })?;
    if strays(tree.root(), (width / 2.0, height / 2.0), WIDEST_LAYER / 2.0 / scale) {
        return Err(VAST_FILTER.to_owned());
    }
    let mut lacking = Vec::new();
    let texts = document.descendants().filter(|node| node.tag_name().name() == "text");
    for piece in texts.flat_map(|text| text.descendants()).filter(roxmltree::Node::is_text) {
        Fonts::default().runs(Font::Regular, piece.text().unwrap_or_default(), |c| lacking.push(c));
    }
    Ok(Art { picture: Picture::Svg(Box::new(tree)), version: images.version, lacking })
}

/// A link is a URL from the SVG's own folder, so `%20` in it is a space.
fn beside(path: &str, link: &str) -> Result<String, String> {
    let mut pieces = link.split('%');
    let mut bytes = pieces.next().unwrap_or_default().as_bytes().to_vec();
    for piece in pieces {
        match piece.get(..2).and_then(|code| u8::from_str_radix(code, 16).ok()) {
            Some(byte) => bytes.extend([byte].into_iter().chain(piece[2..].bytes())),
            None => bytes.extend([b'%'].into_iter().chain(piece.bytes())),
        }
    }
    files::beside(path, &String::from_utf8_lossy(&bytes))
        .ok_or_else(|| "it is outside the project".to_owned())
}

const VAST_FILTER: &str = "one of its filters reaches far beyond the card";
const OUT_OF_RANGE: &str = "it has sizes that are too large or too small to draw";

fn is_in_range(size: f32) -> bool {
    (1.0 / LARGEST..LARGEST).contains(&size)
}

/// Counts what patterns, masks and clips will draw again. `scale` is in millimetres to a unit.
fn count_drawn(group: &Group, scale: f32, depth: usize, left: &mut usize) -> Result<(), String> {
    let stretch = |transform: resvg::usvg::Transform| {
        let (x, y) = transform.get_scale();
        x.max(y)
    };
    let scale = scale * stretch(group.transform());
    let mut regions = group.filters().iter().map(|filter| filter.rect());
    if regions.any(|region| region.width().max(region.height()) * scale > WIDEST_LAYER) {
        return Err(VAST_FILTER.to_owned());
    }
    for node in group.children() {
        let bounds = node.stroke_bounding_box();
        let edges = [bounds.left(), bounds.top(), bounds.right(), bounds.bottom()];
        if scale > LARGEST || edges.iter().any(|edge| edge.abs() * scale.max(1.0) > LARGEST) {
            return Err(OUT_OF_RANGE.to_owned());
        }
        spend(depth / 2, left)?;
        let mut within = scale;
        if let Node::Path(path) = node {
            let paints = [path.fill().map(|f| f.paint()), path.stroke().map(|s| s.paint())];
            for paint in paints.into_iter().flatten() {
                let Paint::Pattern(pattern) = paint else { continue };
                let (tile, scale) = (pattern.rect(), scale * stretch(pattern.transform()));
                if tile.width().max(tile.height()) * scale > WIDEST_LAYER {
                    return Err(
                        "one of its patterns has a tile far larger than the card".to_owned()
                    );
                }
                within = within.max(scale);
            }
        }
        let mut outcome = Ok(());
        node.subroots(|root| {
            if outcome.is_ok() {
                outcome = count_drawn(root, within, depth + 1, left);
            }
        });
        outcome?;
        if let Node::Group(inner) = node {
            count_drawn(inner, scale, depth + 1, left)?;
        }
    }
    Ok(())
}

/// Whether a filter goes further than `reach` from the middle. resvg cuts such a layer short, and
/// then some filters fail an assertion on its size.
fn strays(group: &Group, (x, y): (f32, f32), reach: f32) -> bool {
    let area = group.abs_layer_bounding_box();
    let distances = [x - area.left(), area.right() - x, y - area.top(), area.bottom() - y];
    let is_stray = |node: &Node| matches!(node, Node::Group(inner) if strays(inner, (x, y), reach));
    (!group.filters().is_empty() && distances.iter().any(|&distance| distance > reach))
        || group.children().iter().any(is_stray)
}

#[cfg(test)]
mod tests {
    use super::references::{MOST_DEPTH, TOO_MUCH_WORK};
    use super::*;

    fn check(body: &str) -> Result<(), String> {
        let svg = format!("<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 9 9'>{body}</svg>");
        parse("art/a.svg", svg.as_bytes(), &|_| Err("no such file".to_owned())).map(drop)
    }

    #[test]
    fn links_start_at_the_svg_and_stay_in_the_project() {
        assert_eq!(beside("art/a.svg", "./my%20cat.png").unwrap(), "art/my cat.png");
        assert_eq!(beside("art/a.svg", "../b.png").unwrap(), "b.png");
        for link in ["../../b.png", "/b.png", "C:\\b.png", "file:///b.png", "\\\\host\\b.png"] {
            assert!(beside("art/a.svg", link).is_err(), "{link}");
        }
    }

    #[test]
    fn elements_and_depth_are_limited() {
        assert_eq!(check(&"<g/>".repeat(MOST_ELEMENTS - 1)), Ok(()));
        assert_eq!(check(&"<g/>".repeat(MOST_ELEMENTS)), Err(too_intricate()));
        let nested = |depth| check(&("<g>".repeat(depth) + "</g>".repeat(depth).as_str()));
        assert_eq!(nested(MOST_DEPTH), Ok(()));
        assert_eq!(nested(MOST_DEPTH + 1), Err(too_intricate()));
    }

    #[test]
    fn references_that_multiply_are_refused() {
        let copies = (1..12).map(|n| {
            format!("<g id='n{n}'>{}</g>", format!("<use href='#n{}'/>", n - 1).repeat(10))
        });
        let body = format!("<rect id='n0' width='1' height='1'/>{}", copies.collect::<String>());
        assert_eq!(check(&body), Err(too_intricate()));
    }

    #[test]
    fn markers_that_multiply_are_refused_however_they_are_named() {
        let ways = [
            "<path D marker-mid='url(#mN)'/>",
            "<path D style='marker: url( \"#mN\" )'/>",
            "<style>.cN { marker-mid: url(#mN) }</style><path D class='cN'/>",
            "<g marker-mid='url(#mN)'><g><path D/></g></g>",
            "<defs><path id='pN' D/></defs><use href='#pN' marker-mid='url(#mN)'/>",
        ];
        for way in ways {
            let shape = way.replace('D', &format!("d='M0 0{}'", "h.1".repeat(50)));
            let path = |n: u8| shape.replace('N', &n.to_string());
            let nested = |levels| {
                let markers =
                    (0..levels).map(|n| format!("<marker id='m{n}'>{}</marker>", path(n + 1)));
                check(&(markers.collect::<String>() + path(0).as_str()))
            };
            assert_eq!(nested(1), Ok(()), "{way}");
            assert_eq!(nested(6), Err(too_intricate()), "{way}");
        }
    }

    #[test]
    fn masks_that_multiply_through_a_style_sheet_or_inherit_are_refused() {
        for way in [
            "<style>.cN { mask: url(#mN) }</style><g>RECTS</g>",
            "<g mask='url(#mN)'>RECTS</g><style>rect { mask: inherit }</style>",
        ] {
            let way = way.replace("RECTS", &"<rect class='cN' width='1' height='1'/>".repeat(20));
            let mask = |n: u8| {
                format!("<mask id='m{n}'>{}</mask>", way.replace('N', &(n + 1).to_string()))
            };
            assert_eq!(check(&(0..2).map(mask).collect::<String>()), Ok(()));
            assert_eq!(check(&(0..9).map(mask).collect::<String>()), Err(too_intricate()));
        }
    }

    #[test]
    fn long_shapes_texts_selectors_and_entities_are_counted_each_time() {
        let refused = Err(TOO_MUCH_WORK.to_owned());
        let uses = "<use href='#a'/>".repeat(1000);
        assert_eq!(
            check(&format!("<path id='a' d='M0 0{}'/>{uses}", "h1".repeat(50_000))),
            refused
        );
        assert_eq!(
            check(&format!("<text id='a'>{}</text>{uses}", "x".repeat(200))),
            Err(too_intricate())
        );
        let [selector, open, close] = ["g ".repeat(30), "<g>".repeat(60), "</g>".repeat(60)];
        assert_eq!(
            check(&format!("<style>a {selector}{{ fill: red }}</style>{open}{close}")),
            refused
        );
        let entity = |length| format!("<!ENTITY a '{}'>{}", "x".repeat(length), "&a;".repeat(1000));
        assert_eq!(references::check_entities(&entity(100)), Ok(()));
        assert_eq!(references::check_entities(&entity(100_000)), refused);
    }

    #[test]
    fn a_vast_filter_or_shape_is_refused() {
        let blurred = |size| {
            check(&format!(
                "<filter id='f' width='{size}' height='{size}'><feGaussianBlur stdDeviation='1'/>\
                 </filter><rect width='9' height='9' filter='url(#f)'/>"
            ))
        };
        assert_eq!(blurred(2.5), Ok(()));
        assert!(blurred(2.7).is_err_and(|cause| cause.contains("filter")));
        assert_eq!(check("<rect width='1e30' height='1'/>"), Err(OUT_OF_RANGE.to_owned()));
    }

    #[test]
    fn a_vast_pattern_is_refused() {
        let tiled = |size| {
            check(&format!(
                "<pattern id='p' width='{size}' height='{size}' patternUnits='userSpaceOnUse'>\
                 <rect width='1' height='1'/></pattern><rect width='9' height='9' fill='url(#p)'/>"
            ))
        };
        assert_eq!(tiled(9), Ok(()));
        assert!(tiled(9000).is_err_and(|cause| cause.contains("pattern")));
    }
}
