//! Copying into memory that is already there, which a derived `Clone` does not do.

/// Implements `Clone` with a `clone_from` that allocates only where a list must grow. Every field
/// must be named, or it does not compile.
macro_rules! clone_in_place {
    ($type:ident { $(shared: $($shared:ident),+;)? $(lists: $($list:ident),+;)? $(others: $($other:ident),+;)? }) => {
        impl Clone for $type {
            fn clone(&self) -> $type {
                $type {
                    $($($shared: self.$shared.clone(),)+)?
                    $($($list: self.$list.clone(),)+)?
                    $($($other: Clone::clone(&self.$other),)+)?
                }
            }

            #[inline]
            fn clone_from(&mut self, source: &$type) {
                // Threads would fight over the count.
                $($(if !std::sync::Arc::ptr_eq(&self.$shared, &source.$shared) {
                    self.$shared = source.$shared.clone();
                })+)?
                $($(if !(self.$list.is_empty() && source.$list.is_empty()) {
                    self.$list.clone_from(&source.$list);
                })+)?
                $($(self.$other.clone_from(&source.$other);)+)?
            }
        }
    };
}

pub(in crate::engine) use clone_in_place;
