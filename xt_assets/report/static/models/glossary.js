"use strict";
// The page is whole as it is written.

start(() => {});
