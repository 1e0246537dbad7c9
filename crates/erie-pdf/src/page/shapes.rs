//! The areas that a page fills or clips to (ISO 32000-1, 8.5).

use std::ops::Range;

use crate::geometry::{Point, Rect};
use crate::limits::{Budget, Limit};

/// An area smaller than this both ways, in points, is taken to be its bounding box.
const SPECK: f32 = 4.0;

/// One of a page's [`Shapes`].
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) struct ShapeId(u32);

impl ShapeId {
    /// The page's own box.
    pub(super) const PAGE: Self = Self(0);
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum FillRule {
    NonZero,
    EvenOdd,
}

/// The part of a polygon that lies within a clip.
struct Shape {
    bounds: Rect,
    /// Empty if the bounds say all there is to say.
    outline: Range<u32>,
    rule: FillRule,
    /// The nearest enclosing clip that has an outline.
    clip: Option<ShapeId>,
}

pub(super) struct Shapes {
    shapes: Vec<Shape>,
    corners: Vec<Point>,
}

impl Shapes {
    pub(super) fn new(page: Rect) -> Self {
        let page = Shape { bounds: page, outline: 0..0, rule: FillRule::NonZero, clip: None };
        Self { shapes: vec![page], corners: Vec::new() }
    }

    pub(super) fn add(&mut self, polygon: &[Point], rule: FillRule, clip: ShapeId) -> ShapeId {
        let around = Rect::around(polygon);
        let start = self.corners.len() as u32;
        if around.width().max(around.height()) >= SPECK && !is_upright_box(polygon, around) {
            self.corners.extend_from_slice(polygon);
        }
        let enclosing = &self.shapes[clip.0 as usize];
        self.shapes.push(Shape {
            bounds: around.intersect(enclosing.bounds),
            outline: start..self.corners.len() as u32,
            rule,
            clip: if enclosing.outline.is_empty() { enclosing.clip } else { Some(clip) },
        });
        ShapeId(self.shapes.len() as u32 - 1)
    }

    pub(super) fn bounds(&self, id: ShapeId) -> Rect {
        self.shapes[id.0 as usize].bounds
    }

    pub(super) fn contains(
        &self,
        id: ShapeId,
        point: Point,
        budget: &Budget,
    ) -> Result<bool, Limit> {
        let mut next = Some(id);
        while let Some(id) = next {
            let shape = &self.shapes[id.0 as usize];
            if !shape.bounds.contains(point) {
                return Ok(false);
            }
            let outline = &self.corners[shape.outline.start as usize..shape.outline.end as usize];
            if !outline.is_empty() {
                budget.spend_operators(1 + outline.len() / 16)?;
                let turns = winding_number(outline, point);
                if turns == 0 || (shape.rule == FillRule::EvenOdd && turns % 2 == 0) {
                    return Ok(false);
                }
            }
            next = shape.clip;
        }
        Ok(true)
    }
}

fn is_upright_box(polygon: &[Point], around: Rect) -> bool {
    let is_upright = |edge: &[Point]| edge[0].x == edge[1].x || edge[0].y == edge[1].y;
    polygon.len() <= 6
        && polygon.windows(2).all(is_upright)
        && around.corners().iter().all(|corner| polygon.contains(corner))
}

fn winding_number(polygon: &[Point], point: Point) -> i32 {
    let edges = polygon.iter().zip(polygon.iter().skip(1).chain(polygon.first()));
    let crossing = |(&from, &to): (&Point, &Point)| match (from.y <= point.y, to.y <= point.y) {
        (true, false) => i32::from((to - from).cross(point - from) > 0.0),
        (false, true) => -i32::from((to - from).cross(point - from) < 0.0),
        _ => 0,
    };
    edges.map(crossing).sum()
}

/// The path under construction, in page space, with its curves flattened.
#[derive(Default)]
pub(super) struct Path {
    points: Vec<Point>,
    /// Where each subpath begins.
    starts: Vec<usize>,
}

impl Path {
    pub(super) fn clear(&mut self) {
        self.points.clear();
        self.starts.clear();
    }

    pub(super) fn len(&self) -> usize {
        self.points.len()
    }

    pub(super) fn current(&self) -> Point {
        self.points.last().copied().unwrap_or_default()
    }

    pub(super) fn move_to(&mut self, point: Point) {
        self.starts.push(self.points.len());
        self.points.push(point);
    }

    pub(super) fn line_to(&mut self, point: Point) {
        self.points.push(point);
    }

    /// Two lines, through the midpoint of the Bézier curve.
    pub(super) fn curve_to(&mut self, [first, second, end]: [Point; 3]) {
        self.points.extend([(self.current() + end + (first + second) * 3.0) * 0.125, end]);
    }

    pub(super) fn close(&mut self) {
        self.points.extend(self.starts.last().map(|&start| self.points[start]));
    }

    pub(super) fn subpaths(&self) -> impl Iterator<Item = &[Point]> {
        let ends = self.starts.iter().copied().skip(1).chain([self.points.len()]);
        self.starts.iter().zip(ends).map(|(&start, end)| &self.points[start..end])
    }

    /// All subpaths as one polygon. The edges that join them are walked both ways, so they enclose nothing.
    pub(super) fn polygon(&self) -> std::borrow::Cow<'_, [Point]> {
        if self.starts.len() <= 1 {
            return self.points.as_slice().into();
        }
        self.subpaths()
            .flat_map(|points| points.iter().copied().chain([points[0], self.points[0]]))
            .collect()
    }
}
