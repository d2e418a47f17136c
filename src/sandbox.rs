//! Running untrusted work in a child process, with limits on its time and memory.
