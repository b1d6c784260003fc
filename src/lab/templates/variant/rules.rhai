// A function here replaces the parent's of the same name, also in the parent's own calls.
// The old one can still be called as `parent_NAME`. For example:
//
//   fn moves() {
//       parent_moves();
//       offer(pass);
//   }
//   fn pass() {}
//
// These are the parent's functions:
{functions}
