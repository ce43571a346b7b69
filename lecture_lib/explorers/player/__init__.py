"""What turns an explorer's drawing into recorded frames, and plays them in the browser."""
