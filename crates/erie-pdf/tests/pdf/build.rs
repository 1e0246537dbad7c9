//! Writes small PDFs, for the tests and the fuzz targets.

/// A file under construction. Objects 1 and 2 are the catalog and the page tree; the first added is 3.
#[derive(Default, Clone)]
pub(crate) struct Builder {
    objects: Vec<Vec<u8>>,
    pages: Vec<usize>,
    /// More entries for the catalog.
    pub catalog: String,
    /// More entries for the trailer.
    pub trailer: String,
}

impl Builder {
    /// Adds an object, and gives a reference to it.
    pub(crate) fn object(&mut self, body: impl Into<Vec<u8>>) -> String {
        self.objects.push(body.into());
        format!("{} 0 R", self.objects.len() + 2)
    }

    pub(crate) fn stream(&mut self, entries: &str, data: impl AsRef<[u8]>) -> String {
        let data = data.as_ref();
        let head = format!("<<{entries} /Length {}>>\nstream\n", data.len());
        self.object([head.as_bytes(), data, b"\nendstream"].concat())
    }

    /// Adds a Letter page with exactly these entries.
    pub(crate) fn bare_page(&mut self, entries: &str) -> &mut Self {
        self.object(format!("<</Type/Page /Parent 2 0 R {entries}>>"));
        self.pages.push(self.objects.len() + 2);
        self
    }

    /// Adds a Letter page on which `/F` is Helvetica, unless `resources` has fonts of its own.
    pub(crate) fn page(&mut self, resources: &str, content: impl AsRef<[u8]>) -> &mut Self {
        let content = self.stream("", content);
        self.bare_page(&format!("/Contents {content} /Resources<<{HELVETICA} {resources}>>"))
    }

    pub(crate) fn finish(&self) -> Vec<u8> {
        let kids: String = self.pages.iter().map(|page| format!("{page} 0 R ")).collect();
        let roots = [
            format!("<</Type/Catalog /Pages 2 0 R {}>>", self.catalog).into_bytes(),
            format!(
                "<</Type/Pages /MediaBox[0 0 612 792] /Kids[{kids}] /Count {}>>",
                self.pages.len()
            )
            .into_bytes(),
        ];
        let size = self.objects.len() + 3;
        let mut file = b"%PDF-1.7\n".to_vec();
        let mut index = format!("xref\n0 {size}\n0000000000 65535 f \n");
        for (body, number) in roots.iter().chain(&self.objects).zip(1..) {
            index += &format!("{:010} 00000 n \n", file.len());
            file.extend([format!("{number} 0 obj\n").as_bytes(), body, b"\nendobj\n"].concat());
        }
        index += &format!(
            "trailer\n<</Size {size} /Root 1 0 R {}>>\nstartxref\n{}\n%%EOF\n",
            self.trailer,
            file.len()
        );
        file.extend(index.bytes());
        file
    }
}

pub(crate) const HELVETICA: &str = "/Font<</F<</Type/Font /Subtype/Type1 /BaseFont/Helvetica>>>>";
