//! Points, boxes and the affine maps of PDF (ISO 32000-1, 8.3).

use std::ops::{Add, Mul, Sub};

#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub(crate) struct Point {
    pub x: f32,
    pub y: f32,
}

impl Point {
    pub(crate) const fn new(x: f32, y: f32) -> Self {
        Self { x, y }
    }

    pub(crate) fn dot(self, other: Self) -> f32 {
        self.x * other.x + self.y * other.y
    }

    /// How far `other` reaches to the left of this vector, times this vector's length.
    pub(crate) fn cross(self, other: Self) -> f32 {
        self.x * other.y - self.y * other.x
    }

    pub(crate) fn length(self) -> f32 {
        self.dot(self).sqrt()
    }

    /// This vector at length 1.
    pub(crate) fn unit(self) -> Self {
        self * self.length().max(f32::MIN_POSITIVE).recip()
    }
}

impl Add for Point {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Point {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y)
    }
}

impl Mul<f32> for Point {
    type Output = Self;
    fn mul(self, factor: f32) -> Self {
        Self::new(self.x * factor, self.y * factor)
    }
}

/// An upright box; empty if `min` is past `max`.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Rect {
    pub min: Point,
    pub max: Point,
}

impl Rect {
    pub(crate) const UNIT: Self = Self { min: Point::new(0.0, 0.0), max: Point::new(1.0, 1.0) };

    pub(crate) fn from_corners([x0, y0, x1, y1]: [f32; 4]) -> Self {
        Self::around(&[Point::new(x0, y0), Point::new(x1, y1)])
    }

    pub(crate) fn around(points: &[Point]) -> Self {
        let far = Point::new(f32::MAX, f32::MAX);
        points.iter().fold(Self { min: far, max: far * -1.0 }, |Self { min, max }, point| Self {
            min: Point::new(min.x.min(point.x), min.y.min(point.y)),
            max: Point::new(max.x.max(point.x), max.y.max(point.y)),
        })
    }

    pub(crate) fn intersect(self, other: Self) -> Self {
        Self {
            min: Point::new(self.min.x.max(other.min.x), self.min.y.max(other.min.y)),
            max: Point::new(self.max.x.min(other.max.x), self.max.y.min(other.max.y)),
        }
    }

    pub(crate) fn contains(self, point: Point) -> bool {
        (self.min.x..=self.max.x).contains(&point.x) && (self.min.y..=self.max.y).contains(&point.y)
    }

    pub(crate) fn width(self) -> f32 {
        (self.max.x - self.min.x).max(0.0)
    }

    pub(crate) fn height(self) -> f32 {
        (self.max.y - self.min.y).max(0.0)
    }

    pub(crate) fn area(self) -> f32 {
        self.width() * self.height()
    }

    pub(crate) fn corners(self) -> [Point; 4] {
        [self.min, Point::new(self.max.x, self.min.y), self.max, Point::new(self.min.x, self.max.y)]
    }
}

/// An affine map: where it sends the two unit vectors and the origin.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Matrix {
    pub x: Point,
    pub y: Point,
    pub origin: Point,
}

impl Matrix {
    pub(crate) const IDENTITY: Self = Self::new([1.0, 0.0, 0.0, 1.0, 0.0, 0.0]);

    pub(crate) const fn new([a, b, c, d, e, f]: [f32; 6]) -> Self {
        Self { x: Point::new(a, b), y: Point::new(c, d), origin: Point::new(e, f) }
    }

    pub(crate) fn apply(self, point: Point) -> Point {
        self.apply_to_vector(point) + self.origin
    }

    pub(crate) fn apply_to_vector(self, vector: Point) -> Point {
        self.x * vector.x + self.y * vector.y
    }

    /// The point that this map sends to `point`.
    pub(crate) fn undo(self, point: Point) -> Point {
        let offset = point - self.origin;
        Point::new(offset.cross(self.y), self.x.cross(offset)) * self.x.cross(self.y).recip()
    }

    /// This map followed by `outer`.
    pub(crate) fn then(self, outer: Self) -> Self {
        Self {
            x: outer.apply_to_vector(self.x),
            y: outer.apply_to_vector(self.y),
            origin: outer.apply(self.origin),
        }
    }

    /// This map, after a shift by `offset`.
    pub(crate) fn shifted(self, offset: Point) -> Self {
        Self { origin: self.apply(offset), ..self }
    }
}
