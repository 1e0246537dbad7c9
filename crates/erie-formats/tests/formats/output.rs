//! Writing.

use std::path::{Component, Path};
use std::{fs, io};

use erie_formats::{Staged, file_name, id_of_file, write_atomically, write_csv};
use proptest::prelude::*;

use crate::{folder_of, read_with, seeded};

#[test]
fn a_failure_leaves_the_earlier_files_whole() {
    let folder = folder_of(&[("a", "old"), ("stale", "old"), ("folder/b", "")]);
    let path = |name| folder.path().join(name);
    let stage = || {
        let mut staged = Staged::default();
        staged.write(path("a"), |out| out.write_all(b"new")).unwrap();
        staged.remove(path("stale"));
        staged
    };
    assert!(stage().write(path("b"), |_| Err(io::ErrorKind::StorageFull.into())).is_err());
    assert!(stage().write(path("folder"), |_| Ok(())).is_err());
    assert_eq!(
        (fs::read(path("a")).unwrap(), fs::read_dir(&folder).unwrap().count()),
        (b"old".into(), 3)
    );
    stage().commit().unwrap();
    assert_eq!(
        (fs::read(path("a")).unwrap(), fs::read_dir(&folder).unwrap().count()),
        (b"new".into(), 2)
    );
}

#[test]
fn a_new_file_has_ordinary_permissions() {
    let folder = folder_of(&[("plain", "")]);
    write_atomically(folder.path().join("in/side"), |_| Ok(())).unwrap();
    let permissions = |name| fs::metadata(folder.path().join(name)).unwrap().permissions();
    assert_eq!(permissions("in/side"), permissions("plain"));
}

#[cfg(unix)]
#[test]
fn a_link_is_written_through() {
    let folder = folder_of(&[("target", "old")]);
    let (link, target) = (folder.path().join("link"), folder.path().join("target"));
    std::os::unix::fs::symlink(&target, &link).unwrap();
    write_atomically(&link, |out| out.write_all(b"new")).unwrap();
    assert!(link.is_symlink() && fs::read(target).unwrap() == b"new");
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn no_cell_is_a_formula_and_every_id_reads_back(id in r#"[-=+@'"a1,;]([-=+@'"a1,;\n ]{0,5}[a2'"])?"#) {
        let mut table = Vec::new();
        write_csv(&mut table, ["id", "title"], [[&id, &id]]).unwrap();
        let record = csv::Reader::from_reader(&*table).records().next().unwrap().unwrap();
        prop_assert!(!record[0].starts_with(['=', '+', '-', '@']) || record[0].parse::<f64>().is_ok());
        let read = read_with(&[("submissions.csv", table)]).unwrap();
        prop_assert_eq!(read.conference.roster().papers(), [id]);
    }

    #[test]
    fn a_file_name_stays_in_its_folder_and_leads_back(id in r"([./\\:% é\x00~$]|con|2F){1,6}") {
        let name = file_name(&id);
        let parts: Vec<Component> = Path::new(&name).components().collect();
        prop_assert!(matches!(parts[..], [Component::Normal(_)]) && !name.contains(['\\', ':']));
        prop_assert_eq!(id_of_file(&name), id);
    }
}
