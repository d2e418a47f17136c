//! Reading order: down each column of prose, and along each row of a table.

use super::{Area, Cell};

/// In points. A narrower gap is no gutter.
const MIN_GUTTER: f32 = 7.0;
/// A page with this many numbered labels is a form, whose boxes are read row by row.
const MIN_ITEMS: usize = 5;
/// Columns within columns go no deeper than this.
const MAX_DEPTH: usize = 4;

/// The places of a page's cells, in the order in which a person reads them.
pub fn by_position(cells: &[Cell]) -> Vec<usize> {
    let is_item = |cell: &&Cell| {
        cell.label.as_ref().is_some_and(|label| label.is_numbered && label.is_known())
    };
    if cells.iter().filter(is_item).count() >= MIN_ITEMS {
        return rows(cells, (0..cells.len()).collect());
    }
    let mut sequence = Vec::new();
    read(cells, (0..cells.len()).collect(), 0, &mut sequence);
    sequence
}

pub fn as_written(cells: &[Cell]) -> Vec<usize> {
    let mut sequence: Vec<usize> = (0..cells.len()).collect();
    sequence.sort_by_key(|&at| cells[at].rank);
    sequence
}

/// The cells that hold text, in that order, with each value straight after its label.
pub fn arranged(cells: Vec<Cell>, sequence: Vec<usize>) -> impl Iterator<Item = Cell> {
    let mut rank = vec![0; cells.len()];
    sequence.into_iter().enumerate().for_each(|(place, at)| rank[at] = place);
    let mut ranked: Vec<_> = cells.into_iter().enumerate().collect();
    ranked.sort_by_key(|(at, cell)| {
        (rank[cell.follows.unwrap_or(*at)], cell.follows.is_some(), rank[*at])
    });
    ranked.into_iter().map(|(_, cell)| cell).filter(|cell| !cell.text.is_empty())
}

/// `places` are sorted by their tops.
fn read(cells: &[Cell], places: Vec<usize>, depth: usize, sequence: &mut Vec<usize>) {
    for section in sections(cells, bands(cells, places)) {
        let all = section.concat();
        let sides = gutter(cells, &all)
            .filter(|_| depth < MAX_DEPTH)
            .map(|x| all.iter().partition::<Vec<usize>, _>(|&&at| cells[at].area.left < x));
        match sides {
            Some((left, right)) if section.len() == 1 || !is_table(cells, &left, &right) => {
                read(cells, left, depth + 1, sequence);
                read(cells, right, depth + 1, sequence);
            }
            Some(_) => section.into_iter().for_each(|band| read(cells, band, depth + 1, sequence)),
            None => sequence.extend(rows(cells, all)),
        }
    }
}

/// Cut wherever nothing crosses the page.
fn bands(cells: &[Cell], places: Vec<usize>) -> Vec<Vec<usize>> {
    let (mut bands, mut bottom) = (Vec::<Vec<usize>>::new(), f32::MIN);
    for at in places {
        let area = cells[at].area;
        match bands.last_mut() {
            Some(band) if area.top < bottom - 1.0 => band.push(at),
            _ => bands.push(vec![at]),
        }
        bottom = bottom.max(area.bottom);
    }
    bands
}

/// Runs of bands that one gutter goes through.
fn sections(cells: &[Cell], bands: Vec<Vec<usize>>) -> Vec<Vec<Vec<usize>>> {
    let (mut sections, mut covered) = (Vec::<Vec<Vec<usize>>>::new(), Vec::new());
    for band in bands {
        let areas = || band.iter().map(|&at| cells[at].area);
        let joint = columns(covered.iter().copied().chain(areas()));
        match sections.last_mut() {
            Some(section) if covered.len() > 1 && joint.len() > 1 => {
                covered = joint;
                section.push(band);
            }
            _ => {
                covered = columns(areas());
                sections.push(vec![band]);
            }
        }
    }
    sections
}

/// The stretches across the page that the boxes cover, from left to right.
fn columns(areas: impl Iterator<Item = Area>) -> Vec<Area> {
    let mut areas: Vec<Area> = areas.collect();
    areas.sort_by(|a, b| a.left.total_cmp(&b.left));
    areas.dedup_by(|next, column| {
        let touches = next.left < column.right + MIN_GUTTER;
        *column = if touches { column.union(*next) } else { *column };
        touches
    });
    areas
}

fn gutter(cells: &[Cell], places: &[usize]) -> Option<f32> {
    columns(places.iter().map(|&at| cells[at].area)).get(1).map(|second| second.left)
}

/// In a table one side's cells are short, and each starts level with one on the other side.
fn is_table(cells: &[Cell], left: &[usize], right: &[usize]) -> bool {
    let is_keyed = |side: &[usize], other: &[usize]| {
        let is_key = |&&at: &&usize| {
            let top = cells[at].area.top;
            let next = other.partition_point(|&fellow| cells[fellow].area.top < top - 4.0);
            let is_level =
                other.get(next).is_some_and(|&fellow| cells[fellow].area.top < top + 4.0);
            is_level && cells[at].text.split(' ').nth(5).is_none()
        };
        side.iter().filter(is_key).count() * 5 >= side.len() * 4
    };
    is_keyed(left, right) || is_keyed(right, left)
}

fn rows(cells: &[Cell], mut places: Vec<usize>) -> Vec<usize> {
    let is_level = |a: &usize, b: &usize| (cells[*a].area.top - cells[*b].area.top).abs() < 3.0;
    for row in places.chunk_by_mut(is_level) {
        row.sort_by(|&a, &b| cells[a].area.left.total_cmp(&cells[b].area.left));
    }
    places
}
