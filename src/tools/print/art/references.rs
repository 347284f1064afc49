//! Counts what an SVG's references will copy, before anything is copied. A reference may be an
//! attribute, come from a style sheet, or be inherited. The count errs high: it takes every
//! reference that could apply, without working out which one wins.

use std::cell::Cell;

use resvg::usvg::roxmltree::{Document, Node};
use rustc_hash::FxHashMap;
use simplecss::{AttributeOperator, DeclarationTokenizer, PseudoClass, StyleSheet};

/// With each element, and each letter of a text, counted as often as it is used.
pub(super) const MOST_ELEMENTS: usize = 100_000;
pub(super) const MOST_DEPTH: usize = 64;
/// Bytes of attributes and styles, as often as they are used, and tries of a selector.
const MOST_WORK: usize = 32 << 20;
const SHAPES: [&str; 10] = [
    "path", "line", "polyline", "polygon", "rect", "circle", "ellipse", "text", "tspan", "textPath",
];

pub(super) const TOO_MUCH_WORK: &str =
    "its styles, entities or shapes are used too many times over; save it as a plain, flat SVG";

pub(super) fn too_intricate() -> String {
    format!(
        "it unpacks to more than {MOST_ELEMENTS} elements, or nests more than {MOST_DEPTH} deep"
    )
}

pub(super) fn spend(depth: usize, left: &mut usize) -> Result<(), String> {
    *left = left.checked_sub(1).filter(|_| depth <= MOST_DEPTH).ok_or_else(too_intricate)?;
    Ok(())
}

/// The XML parser copies an entity wherever it is named, so this goes by the text.
pub(super) fn check_entities(text: &str) -> Result<(), String> {
    let values = text.match_indices("<!ENTITY").filter_map(|(at, _)| {
        let quoted = &text[at + text[at..].find(['"', '\''])?..];
        quoted[1..].split(&quoted[..1]).next()
    });
    let uses = text.matches('&').count();
    for (index, value) in values.enumerate() {
        let nests = value.matches('&').count() > value.matches("&#").count();
        if nests || index >= 1_000 || value.len().saturating_mul(uses) > MOST_WORK {
            return Err(TOO_MUCH_WORK.to_owned());
        }
    }
    Ok(())
}

pub(super) fn check(document: &Document) -> Result<(), String> {
    let mut count = Count { left: MOST_ELEMENTS, ..Count::default() };
    for node in document.descendants() {
        if let Some(id) = node.attribute("id") {
            count.ids.entry(id).or_default().push(node);
        }
        if let Some(styles) = node.text().filter(|_| node.has_tag_name("style")) {
            // Each selector of a list gets a copy of the declarations.
            let [selectors, declarations] = [',', ':'].map(|sign| styles.matches(sign).count());
            count.charge(selectors.saturating_mul(declarations).saturating_mul(4))?;
            count.charge(count.styles.rules.len())?;
            count.styles.parse_more(styles);
        }
    }
    count.visit(document.root_element(), &mut Vec::new(), 0)
}

/// A property or attribute, and the id that it names.
type Reference<'a> = (&'a str, &'a str);

#[derive(Default)]
struct Count<'a> {
    ids: FxHashMap<&'a str, Vec<Node<'a, 'a>>>,
    styles: StyleSheet<'a>,
    left: usize,
    work: Cell<usize>,
}

impl<'a> Count<'a> {
    fn charge(&self, work: usize) -> Result<(), String> {
        self.work.set(self.work.get().saturating_add(work));
        if self.work.get() > MOST_WORK { Err(TOO_MUCH_WORK.to_owned()) } else { Ok(()) }
    }

    /// An element's own references, and the properties that it sets to `inherit`.
    fn declared(&self, node: Node<'a, 'a>) -> Result<(Vec<Reference<'a>>, Vec<&'a str>), String> {
        let attributes = node.attributes().map(|it| (it.name(), it.value()));
        let inline = DeclarationTokenizer::from(node.attribute("style").unwrap_or_default());
        let styled = Styled(node, self);
        let rules = self.styles.rules.iter().filter(|rule| rule.selector.matches(&styled));
        let styles = rules.flat_map(|rule| rule.declarations.iter().copied()).chain(inline);
        let (mut references, mut asked) = (Vec::new(), Vec::new());
        for (name, value) in attributes.chain(styles.map(|it| (it.name, it.value))) {
            self.charge(1 + value.len())?;
            match (name, value.trim()) {
                ("style", _) => {}
                (_, "inherit") if !asked.contains(&name) && asked.len() < 256 => asked.push(name),
                ("href", link) => references.extend(link.strip_prefix('#').map(|id| (name, id))),
                (_, value) => {
                    let urls = value.split("url(").skip(1).filter_map(|url| url.split(')').next());
                    let is_wrapping = |c: char| c.is_whitespace() || "#\"'".contains(c);
                    references.extend(urls.map(|url| (name, url.trim_matches(is_wrapping))));
                }
            }
        }
        self.charge(self.styles.rules.len())?;
        Ok((references, asked))
    }

    /// `above` holds the references of the elements from which this one inherits.
    fn visit(
        &mut self,
        node: Node<'a, 'a>,
        above: &mut Vec<Reference<'a>>,
        depth: usize,
    ) -> Result<(), String> {
        spend(depth, &mut self.left)?;
        let tag = node.tag_name().name();
        let (own, asked) = self.declared(node)?;
        let (inherited, is_shape) = (above.len(), SHAPES.contains(&tag));
        above.extend(own);
        self.charge(above.len())?;
        for at in 0..above.len() {
            let (name, id) = above[at];
            let times = match name {
                "marker" | "marker-mid" if is_shape => corners(node),
                "marker" | "marker-mid" => 0,
                "marker-start" | "marker-end" | "fill" | "stroke" => usize::from(is_shape),
                "href" if tag == "a" => 0,
                _ => usize::from(at >= inherited || asked.contains(&name)),
            };
            let is_use = name == "href" && tag == "use";
            for _ in 0..times {
                self.follow(id, is_use.then_some(above), depth + 1)?;
            }
        }
        for child in node.children() {
            if child.is_element() {
                self.visit(child, above, depth + 1)?;
            } else if is_shape && child.is_text() {
                let letters = child.text().unwrap_or_default().trim().chars().count();
                self.left = self.left.checked_sub(letters).ok_or_else(too_intricate)?;
            }
        }
        above.truncate(inherited);
        Ok(())
    }

    /// What `<use>` copies inherits from it. Any other target inherits from where it stands.
    fn follow(
        &mut self,
        id: &str,
        mut user: Option<&mut Vec<Reference<'a>>>,
        depth: usize,
    ) -> Result<(), String> {
        let targets = self.ids.get(id).cloned().unwrap_or_default();
        self.charge(1 + id.len() + targets.len())?;
        for target in targets {
            if let Some(above) = &mut user {
                self.visit(target, above, depth)?;
            } else if !matches!(target.tag_name().name(), "linearGradient" | "radialGradient") {
                let mut above = Vec::new();
                for ancestor in target.ancestors().skip(1).filter(Node::is_element) {
                    above.extend(self.declared(ancestor)?.0);
                }
                self.visit(target, &mut above, depth)?;
            }
        }
        Ok(())
    }
}

/// The most markers that a shape could get.
fn corners(shape: Node) -> usize {
    let path = |data| svgtypes::SimplifyingPathParser::from(data).map_while(Result::ok).count();
    let points = |data| svgtypes::PointsParser::from(data).count();
    match shape.tag_name().name() {
        "path" => shape.attribute("d").map_or(0, path),
        "polyline" | "polygon" => shape.attribute("points").map_or(0, points) + 1,
        _ => 10,
    }
}

/// An element as selectors see it. A selector can backtrack without end, so each move is charged.
struct Styled<'a, 'c>(Node<'a, 'a>, &'c Count<'a>);

impl simplecss::Element for Styled<'_, '_> {
    fn parent_element(&self) -> Option<Self> {
        self.1.charge(1).ok().and(self.0.parent_element()).map(|node| Styled(node, self.1))
    }

    fn prev_sibling_element(&self) -> Option<Self> {
        self.1.charge(1).ok().and(self.0.prev_sibling_element()).map(|node| Styled(node, self.1))
    }

    fn has_local_name(&self, name: &str) -> bool {
        self.0.tag_name().name() == name
    }

    fn attribute_matches(&self, name: &str, operator: AttributeOperator) -> bool {
        let value = self.0.attribute(name);
        value
            .is_some_and(|value| self.1.charge(value.len() / 16).is_ok() && operator.matches(value))
    }

    fn pseudo_class_matches(&self, class: PseudoClass) -> bool {
        class == PseudoClass::FirstChild && self.0.prev_sibling_element().is_none()
    }
}
