//! Running egui on top of macroquad.
#![allow(unsafe_code)]

use std::collections::VecDeque;

use egui_miniquad::EguiMq;
use macroquad::input::is_mouse_button_down;
use macroquad::input::utils::{register_input_subscriber, repeat_all_miniquad_input};
use macroquad::miniquad::window::screen_size;
use macroquad::miniquad::{EventHandler, KeyCode, KeyMods, MouseButton};
use macroquad::window::{InternalGlContext, get_internal_gl, screen_dpi_scale};

use super::keys::{is_typed, key_of};
use super::widgets::Focus;

/// What one notch of the wheel reports. macOS reports pixels, of which this many make a line.
const WHEEL_NOTCH: f32 = if cfg!(windows) {
    120.0
} else if cfg!(target_os = "macos") {
    40.0
} else {
    1.0
};

fn with_gl<T>(work: impl FnOnce(&mut InternalGlContext<'_>) -> T) -> T {
    // SAFETY: this is macroquad's thread, and no caller uses macroquad in any other way while
    // `work` holds the context.
    work(&mut unsafe { get_internal_gl() })
}

/// Confines macroquad's drawing to a rectangle, in its own units.
pub fn clip(rect: Option<egui::Rect>) {
    let pixels =
        rect.map(|rect| rect * screen_dpi_scale()).map(|it| egui::Rect::from_min_max(it.min.round(), it.max.round()));
    let pixels = pixels.map(|it| (it.left() as i32, it.top() as i32, it.width() as i32, it.height() as i32));
    with_gl(|gl| gl.quad_gl.scissor(pixels));
}

/// Windows reports AltGr, which types, as Ctrl and Alt together.
fn is_command(modifiers: KeyMods) -> bool {
    (modifiers.ctrl && !modifiers.alt) || modifiers.logo
}

/// What a press opens takes a frame to be measured, and another to get the focus.
fn frames_for(repeats: bool) -> u32 {
    if repeats { 1 } else { 3 }
}

/// One input event, waiting for its frame.
struct Input {
    feed: Box<dyn FnOnce(&mut EguiMq)>,
    /// How many frames must pass before the next press, if this is a press.
    frames: u32,
}

pub struct Glue {
    egui: EguiMq,
    subscriber: usize,
    /// Screens take one press a frame, so on a slow machine quick ones wait here and none is lost.
    queue: VecDeque<Input>,
    frames_to_wait: u32,
    touched: bool,
    last_typed: Option<KeyCode>,
    /// Where the pointer is, while its main button is down.
    held_at: Option<[f32; 2]>,
    /// egui-miniquad does not pass F11 on.
    pub toggles_full_screen: bool,
}

impl Glue {
    pub fn new() -> Self {
        let egui = with_gl(|gl| EguiMq::new(gl.quad_context));
        Self {
            egui,
            subscriber: register_input_subscriber(),
            queue: VecDeque::new(),
            frames_to_wait: 0,
            touched: false,
            last_typed: None,
            held_at: None,
            toggles_full_screen: false,
        }
    }

    pub fn context(&self) -> &egui::Context {
        self.egui.egui_ctx()
    }

    /// Whether the person has done anything since this was last asked.
    pub fn take_touched(&mut self) -> bool {
        std::mem::take(&mut self.touched) || !self.queue.is_empty()
    }

    /// Lays out one frame. Input comes from the event queue, since polling loses quick clicks.
    pub fn run(&mut self, scale: f32, mut frame: impl FnMut(&egui::Context)) {
        self.context().set_pixels_per_point(scale * screen_dpi_scale());
        let subscriber = self.subscriber;
        repeat_all_miniquad_input(self, subscriber);
        self.release_if_gone();
        self.frames_to_wait = self.frames_to_wait.saturating_sub(1);
        while let Some(input) = self.queue.pop_front_if(|it| it.frames == 0 || self.frames_to_wait == 0) {
            (input.feed)(&mut self.egui);
            (self.frames_to_wait, self.touched) = (self.frames_to_wait.max(input.frames), true);
        }
        // SAFETY: `run` only hands the backend on to the closure, which ignores it and does not use macroquad.
        let backend = unsafe { get_internal_gl() }.quad_context;
        self.egui.run(backend, |_, context| frame(context));
    }

    /// A button that is held as the pointer leaves the window is never heard of again, except that macroquad stops
    /// counting it as down. So it is let go just outside the nearest edge.
    fn release_if_gone(&mut self) {
        let Some([x, y]) = self.held_at.take_if(|_| !is_mouse_button_down(MouseButton::Left)) else { return };
        let (width, height) = screen_size();
        let exits = [(x, [-1.0, y]), (width - x, [width + 1.0, y]), (y, [x, -1.0]), (height - y, [x, height + 1.0])];
        if let Some((_, [x, y])) = exits.into_iter().min_by(|one, other| one.0.total_cmp(&other.0)) {
            self.mouse_motion_event(x, y);
            self.mouse_button_up_event(MouseButton::Left, x, y);
        }
    }

    /// Draws egui over whatever macroquad has drawn.
    pub fn draw(&mut self) {
        with_gl(|gl| {
            gl.flush();
            self.egui.draw(gl.quad_context);
        });
    }

    /// Whether a text field has the keyboard, and nothing is waiting that could take it away.
    fn is_typing(&self) -> bool {
        Focus::of(self.context()).is_text
            && self.frames_to_wait == 0
            && self.queue.iter().all(|input| input.frames == 0)
    }

    fn push(&mut self, frames: u32, feed: impl FnOnce(&mut EguiMq) + 'static) {
        self.queue.push_back(Input { feed: Box::new(feed), frames });
    }
}

impl EventHandler for Glue {
    fn update(&mut self) {}

    fn draw(&mut self) {}

    fn mouse_motion_event(&mut self, x: f32, y: f32) {
        self.held_at = self.held_at.and(Some([x, y]));
        self.push(0, move |egui| egui.mouse_motion_event(x, y));
    }

    fn mouse_wheel_event(&mut self, x: f32, y: f32) {
        self.push(0, move |egui| egui.mouse_wheel_event(x / WHEEL_NOTCH, y / WHEEL_NOTCH));
    }

    fn mouse_button_down_event(&mut self, button: MouseButton, x: f32, y: f32) {
        if button == MouseButton::Left {
            self.held_at = Some([x, y]);
        }
        self.push(1, move |egui| egui.mouse_button_down_event(button, x, y));
    }

    fn mouse_button_up_event(&mut self, button: MouseButton, x: f32, y: f32) {
        if button == MouseButton::Left {
            self.held_at = None;
        }
        // This is how macroquad reports that the pointer has come into the window.
        if button != MouseButton::Unknown {
            self.push(1, move |egui| egui.mouse_button_up_event(button, x, y));
        }
    }

    fn char_event(&mut self, character: char, modifiers: KeyMods, repeats: bool) {
        self.last_typed = key_of(character);
        if is_command(modifiers) {
            return;
        }
        let is_typing = self.is_typing();
        let key = self.last_typed.filter(|_| !is_typing && !modifiers.alt && (!repeats || self.queue.is_empty()));
        self.push(key.map_or(0, |_| frames_for(repeats)), move |egui| {
            // egui would judge the letter by the modifiers of the key before. A key that it does not know sets those,
            // and does nothing else.
            egui.key_up_event(KeyCode::Unknown, KeyMods { shift: modifiers.shift, ..KeyMods::default() });
            egui.char_event(character);
            if let Some(key) = key {
                egui.key_down_event(key, KeyMods::default());
                egui.key_up_event(key, KeyMods::default());
            }
        });
    }

    fn key_down_event(&mut self, key: KeyCode, modifiers: KeyMods, repeats: bool) {
        let key = match (key, self.last_typed.take()) {
            (KeyCode::KpEnter, _) => KeyCode::Enter,
            // On X11 the character comes just before its key.
            (KeyCode::Unknown, Some(typed)) => typed,
            _ => key,
        };
        self.toggles_full_screen ^= key == KeyCode::F11 && !repeats;
        // Enter that is held down would go on to press whatever it has opened.
        let is_held_enter = key == KeyCode::Enter && repeats && !self.is_typing();
        if (modifiers.ctrl && modifiers.alt) || (is_typed(key) && !is_command(modifiers)) || is_held_enter {
            return;
        }
        if !repeats || self.queue.is_empty() {
            self.push(frames_for(repeats), move |egui| egui.key_down_event(key, modifiers));
        }
    }

    fn key_up_event(&mut self, key: KeyCode, modifiers: KeyMods) {
        self.push(0, move |egui| egui.key_up_event(key, modifiers));
    }
}
