//! Many short lists in two allocations.

/// Lists stored end to end.
#[derive(Clone, Debug)]
pub struct Lists<T> {
    starts: Vec<u32>,
    items: Vec<T>,
}

impl<T> Default for Lists<T> {
    fn default() -> Self {
        Self::with_capacity(0, 0)
    }
}

impl<T> Lists<T> {
    pub fn with_capacity(lists: usize, items: usize) -> Self {
        let mut starts = Vec::with_capacity(lists + 1);
        starts.push(0);
        Self { starts, items: Vec::with_capacity(items) }
    }

    #[expect(clippy::len_without_is_empty, reason = "no caller asks")]
    pub fn len(&self) -> usize {
        self.starts.len() - 1
    }

    pub fn item_count(&self) -> usize {
        self.items.len()
    }

    #[inline(always)]
    pub fn push(&mut self, list: impl IntoIterator<Item = T>) {
        self.items.extend(list);
        self.starts.push(self.items.len() as u32);
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&*self.starts) + size_of_val(&*self.items)
    }

    /// Some of the lists, end to end.
    pub fn items_of(&self, lists: std::ops::Range<usize>) -> &[T] {
        &self.items[self.starts[lists.start] as usize..self.starts[lists.end] as usize]
    }

    /// The lists, end to end.
    pub fn into_items(self) -> Vec<T> {
        self.items
    }

    pub fn clear(&mut self) {
        self.starts.truncate(1);
        self.items.clear();
    }
}

impl<T: Copy> Lists<T> {
    /// Puts each item in the list of its key, keeping their order.
    pub fn grouped(lists: usize, pairs: impl Iterator<Item = (usize, T)> + Clone) -> Self {
        let mut starts = vec![0u32; lists + 2];
        pairs.clone().for_each(|(list, _)| starts[list + 2] += 1);
        for list in 0..lists {
            starts[list + 2] += starts[list + 1];
        }
        let count = starts.pop().unwrap_or(0) as usize;
        let mut items = pairs.clone().next().map_or_else(Vec::new, |(_, any)| vec![any; count]);
        pairs.for_each(|(list, item)| {
            items[starts[list + 1] as usize] = item;
            starts[list + 1] += 1;
        });
        Self { starts, items }
    }
}

impl<T> std::ops::Index<usize> for Lists<T> {
    type Output = [T];

    #[inline(always)]
    fn index(&self, list: usize) -> &[T] {
        &self.items[self.starts[list] as usize..self.starts[list + 1] as usize]
    }
}

impl<T> std::ops::IndexMut<usize> for Lists<T> {
    fn index_mut(&mut self, list: usize) -> &mut [T] {
        &mut self.items[self.starts[list] as usize..self.starts[list + 1] as usize]
    }
}
