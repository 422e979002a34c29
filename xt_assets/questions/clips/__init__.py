"""From a figure to the video: which moments to watch, where they are in a match's video, and files that hold them."""
