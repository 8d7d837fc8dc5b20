"""SDL and the operating system: window, input, vsync and the socket."""
