//! The texts that the window paints, for tests that must read the real screen.

use std::collections::HashSet;

use egui::{Context, LayerId, Shape};

#[derive(Default)]
pub struct TextLog {
    /// Those of the last frame.
    painted: HashSet<String>,
}

impl TextLog {
    /// For the end of a frame: the texts in sight that the frame before did not have.
    pub fn new_texts(&mut self, context: &Context) -> Vec<String> {
        let layers: Vec<LayerId> = context.memory(|memory| memory.layer_ids().chain([LayerId::background()]).collect());
        let mut painted = HashSet::new();
        context.graphics(|graphics| {
            for clipped in
                layers.into_iter().filter_map(|layer| graphics.get(layer)).flat_map(|list| list.all_entries())
            {
                if let Shape::Text(text) = &clipped.shape
                    && clipped.clip_rect.intersects(text.visual_bounding_rect())
                {
                    painted.insert(text.galley.text().replace('\n', " "));
                }
            }
        });
        let earlier = std::mem::replace(&mut self.painted, painted);
        self.painted.difference(&earlier).cloned().collect()
    }
}
