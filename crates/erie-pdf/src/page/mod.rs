//! The interpreter of content streams.
//!
//! It follows the graphics state as a renderer would, but only notes where each piece of text and each patch of
//! paint falls. When the page is done, [`visibility`] says which of the text a reader sees.

mod canvas;
mod colour;
mod image;
mod layers;
mod paint;
mod scan;
mod shapes;
mod state;
mod text;
mod visibility;

use std::rc::Rc;
use std::sync::LazyLock;

use foldhash::HashMap;
use lopdf::{Dictionary, Object, Stream};

use crate::file::{Pdf, identity};
use crate::font::Font;
use crate::geometry::{Matrix, Rect};
use crate::layout::Piece;
use crate::lexer::{Lexer, Token};
use crate::limits::{Limit, MAX_NESTING};
use canvas::Canvas;
use image::{InlineImage, Sampler};
use layers::Layers;
pub(crate) use scan::Scan;
use shapes::{FillRule, Path};
use state::State;
use visibility::Sight;

/// No operator takes more operands, not even a `TJ` that holds a whole page.
const MAX_OPERANDS: usize = 1 << 16;
/// Viewers allow 28 levels of `q`. Some producers forget `Q`, so only the innermost levels are kept.
const MAX_SAVED_STATES: usize = 1024;

/// Finding a resource by its name takes about the time of this many operators.
const LOOKUP_COST: usize = 3;

static NO_RESOURCES: LazyLock<Dictionary> = LazyLock::new(Dictionary::new);

/// The text of one page, in the order in which it was drawn.
#[derive(Default)]
pub(crate) struct Page {
    pub seen: Vec<Piece>,
    /// Text that makes no difference to the page. On a scan, this is the layer that OCR added.
    pub unseen: Vec<Piece>,
    /// Text that is microscopic, off the page or clipped away.
    pub absent: Vec<Piece>,
    pub scan: Option<Scan>,
    /// False if a stream or a font of the page was lost.
    pub is_whole: bool,
}

pub(crate) struct Interpreter<'a> {
    pdf: &'a Pdf<'a>,
    /// The text of all pieces of all pages.
    pub letters: String,
    fonts: Vec<Font<'a>>,
    font_indices: HashMap<Option<usize>, usize>,
    forms: HashMap<usize, Rc<Vec<u8>>>,
    sampler: Sampler<'a>,
    layers: Layers,
    buffer: Vec<u8>,

    canvas: Canvas<'a>,
    state: State<'a>,
    open_forms: Vec<usize>,
    path: Path,
    pending_clip: Option<FillRule>,
    /// The text matrix, and what it was at the start of the line.
    pen: Matrix,
    line: Matrix,
    follows_space: bool,
    is_whole: bool,
}

impl<'a> Interpreter<'a> {
    pub(crate) fn new(pdf: &'a Pdf<'a>) -> Self {
        Self {
            pdf,
            letters: String::new(),
            fonts: Vec::new(),
            font_indices: HashMap::default(),
            forms: HashMap::default(),
            sampler: Sampler::new(pdf),
            layers: Layers::new(pdf),
            buffer: Vec::new(),
            canvas: Canvas::new(Rect::UNIT),
            state: State::new(),
            open_forms: Vec::new(),
            path: Path::default(),
            pending_clip: None,
            pen: Matrix::IDENTITY,
            line: Matrix::IDENTITY,
            follows_space: false,
            is_whole: true,
        }
    }

    pub(crate) fn read_page(&mut self, dict: &'a Dictionary) -> Result<Page, Limit> {
        let pdf = self.pdf;
        let content = pdf.content(dict);
        let resources =
            pdf.owner_of(dict, b"Resources").and_then(|owner| pdf.dict(owner, b"Resources"));
        self.canvas = Canvas::new(pdf.visible_box(dict));
        (self.state, self.is_whole) = (State::new(), content.is_whole);
        self.run(&content.bytes, resources.unwrap_or(&NO_RESOURCES))?;
        self.layers.end_page();
        self.path.clear();

        let sights = visibility::judge(&self.canvas, &mut self.sampler, pdf.budget)?;
        let mut page = Page {
            scan: scan::detect(&self.canvas, &sights),
            is_whole: self.is_whole,
            ..Page::default()
        };
        page.seen.reserve(sights.len());
        for (mark, sight) in self.canvas.marks.drain(..).zip(sights) {
            match sight {
                Sight::Seen => page.seen.push(mark.piece),
                Sight::Unseen => page.unseen.push(mark.piece),
                Sight::Absent => page.absent.push(mark.piece),
            }
        }
        pdf.budget.check().map(|()| page)
    }

    fn run(&mut self, content: &[u8], resources: &'a Dictionary) -> Result<(), Limit> {
        let pdf = self.pdf;
        let mut lexer = Lexer::new(content);
        let mut operands = Vec::new();
        let mut saved = std::collections::VecDeque::new();
        while let Some(token) = lexer.next() {
            let Token::Word(operator) = token else {
                if operands.len() == MAX_OPERANDS {
                    pdf.budget.spend_operators(MAX_OPERANDS)?;
                    operands.clear();
                }
                operands.push(token);
                continue;
            };
            pdf.budget.spend_operators(1)?;
            match operator {
                b"m" | b"l" | b"c" | b"v" | b"y" | b"re" => {
                    self.extend_path(operator, &operands)?
                }
                b"h" => self.path.close(),
                b"f" | b"F" | b"f*" | b"B" | b"B*" | b"b" | b"b*" | b"S" | b"s" | b"n" => {
                    self.paint_path(operator)?
                }
                b"W" => self.pending_clip = Some(FillRule::NonZero),
                b"W*" => self.pending_clip = Some(FillRule::EvenOdd),
                b"w" => [self.state.line_width] = numbers(&operands).unwrap_or([1.0]),
                b"q" => {
                    if saved.len() == MAX_SAVED_STATES {
                        saved.pop_front();
                    }
                    saved.push_back(self.state);
                }
                b"Q" => self.state = saved.pop_back().unwrap_or(self.state),
                b"cm" => self.transform(numbers(&operands)),
                b"g" | b"G" | b"rg" | b"RG" | b"k" | b"K" | b"cs" | b"CS" | b"sc" | b"SC"
                | b"scn" | b"SCN" => {
                    self.set_colour(operator, &operands, resources);
                }
                b"gs" => {
                    if let Some(Object::Dictionary(settings)) =
                        self.resource(resources, b"ExtGState", operands.last())
                    {
                        self.apply_settings(settings)?;
                    }
                }
                b"sh" => self.paint_shading()?,
                b"BI" => {
                    let image = InlineImage::skip(&mut lexer);
                    self.paint_image(None, image.stored_bytes, image.is_stencil)?;
                }
                b"Do" => match self.resource(resources, b"XObject", operands.last()) {
                    Some(Object::Stream(object)) => self.draw_object(object, resources)?,
                    _ => self.is_whole = false,
                },
                b"BMC" | b"BDC" => {
                    let is_optional = operands.first() == Some(&Token::Name(b"OC"));
                    let layer = self.resource(
                        resources,
                        b"Properties",
                        operands.last().filter(|_| is_optional),
                    );
                    self.layers.begin_section(
                        self.layers.is_off(pdf, layer.and_then(|layer| layer.as_dict().ok())),
                    );
                }
                b"EMC" => self.layers.end_section(),
                _ => self.text_operator(operator, &operands, resources)?,
            }
            operands.clear();
        }
        Ok(())
    }

    fn resource(
        &self,
        resources: &'a Dictionary,
        kind: &[u8],
        name: Option<&Token>,
    ) -> Option<&'a Object> {
        let name = name?.name()?;
        self.pdf.get(self.pdf.dict(resources, kind)?, &name)
    }

    fn transform(&mut self, matrix: Option<[f32; 6]>) {
        self.state.transform =
            matrix.map_or(Matrix::IDENTITY, Matrix::new).then(self.state.transform);
    }

    fn apply_settings(&mut self, settings: &'a Dictionary) -> Result<(), Limit> {
        let pdf = self.pdf;
        self.state.apply(pdf, settings);
        if let [font, size] = pdf.list(settings, b"Font") {
            self.select_font(
                pdf.resolve(font).and_then(|font| font.as_dict().ok()),
                size.as_float().unwrap_or(0.0),
            )?;
        }
        pdf.budget.spend_operators(2 * LOOKUP_COST)
    }

    /// Draws an image or a form (8.10).
    fn draw_object(&mut self, object: &'a Stream, resources: &'a Dictionary) -> Result<(), Limit> {
        let outer = (self.state, self.pen, self.line);
        if self.layers.is_off(self.pdf, self.pdf.dict(&object.dict, b"OC")) {
            self.state.group_alpha = 0.0;
        }
        match self.pdf.name(&object.dict, b"Subtype") {
            Some(b"Image") => self.paint_image(Some(object), object.content.len(), false)?,
            // A form that draws itself is drawn once.
            Some(b"Form") if !self.open_forms.contains(&identity(object)) => {
                self.draw_form(object, resources)?
            }
            _ => {}
        }
        (self.state, self.pen, self.line) = outer;
        self.pdf.budget.spend_operators(2 * LOOKUP_COST)
    }

    fn draw_form(
        &mut self,
        form: &'a Stream,
        outer_resources: &'a Dictionary,
    ) -> Result<(), Limit> {
        let pdf = self.pdf;
        if self.open_forms.len() == MAX_NESTING {
            return Err(Limit::Nesting);
        }
        let content = Rc::clone(self.forms.entry(identity(form)).or_insert_with(|| {
            let content = pdf.decode(form);
            self.is_whole &= content.as_ref().is_some_and(|content| content.is_whole);
            Rc::new(content.map(|content| content.bytes).unwrap_or_default())
        }));
        pdf.budget.spend_bytes(content.len())?;
        self.transform(pdf.array(&form.dict, b"Matrix"));
        if let Some(bounds) = pdf.array(&form.dict, b"BBox").map(Rect::from_corners) {
            self.clip(
                &bounds.corners().map(|corner| self.state.transform.apply(corner)),
                FillRule::NonZero,
            )?;
        }
        if form.dict.has(b"Group") {
            self.state.enter_group();
        }
        self.open_forms.push(identity(form));
        self.run(&content, pdf.dict(&form.dict, b"Resources").unwrap_or(outer_resources))?;
        self.open_forms.pop();
        Ok(())
    }
}

/// The last `N` operands, if they are all numbers.
#[inline]
fn numbers<const N: usize>(operands: &[Token]) -> Option<[f32; N]> {
    let mut numbers = [0.0; N];
    for (number, operand) in numbers.iter_mut().zip(operands.last_chunk::<N>()?) {
        *number = operand.number()?;
    }
    Some(numbers)
}
