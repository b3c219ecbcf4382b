# cython: language_level=3, boundscheck=False, wraparound=False, cdivision=True
"""Convex polygons, filled by the ten thousand in a frame. `raster.py` says what the bytes mean."""

from libc.math cimport ceil
from libc.stdint cimport int64_t as i64, uint8_t as u8
from libc.string cimport memset

import numpy as np


cdef inline int pixel_after(double place, int most) noexcept:
    return <int>ceil(min(max(place - 0.5, 0), most))


def fill(u8[:, ::1] pixels, const double[:, ::1] corners, const i64[::1] firsts, const u8[::1] values, double scale, double left, double top):
    """Fill convex polygons. A pixel belongs to the one that its middle is in, so they leave no gaps."""
    cdef int height = pixels.shape[0], width = pixels.shape[1], y, x, first_row, last_row
    cdef Py_ssize_t polygon, corner, other, upper, lower
    cdef double west, east, north, south, slope, at
    cdef int[:, ::1] spans = np.empty((height, 2), np.intc)
    for polygon in range(values.shape[0]):
        west = east = corners[firsts[polygon], 0]
        north = south = corners[firsts[polygon], 1]
        for corner in range(firsts[polygon] + 1, firsts[polygon + 1]):
            west, east = min(west, corners[corner, 0]), max(east, corners[corner, 0])
            north, south = min(north, corners[corner, 1]), max(south, corners[corner, 1])
        if east < left or (west - left) * scale > width:
            continue
        first_row, last_row = pixel_after((north - top) * scale, height), pixel_after((south - top) * scale, height)
        if first_row == last_row:
            continue
        for y in range(first_row, last_row):
            spans[y, 0], spans[y, 1] = width, 0
        other = firsts[polygon + 1] - 1
        for corner in range(firsts[polygon], firsts[polygon + 1]):
            upper, lower = (corner, other) if corners[corner, 1] < corners[other, 1] else (other, corner)
            other, north, south = corner, (corners[upper, 1] - top) * scale, (corners[lower, 1] - top) * scale
            if north < south:
                at = (corners[upper, 0] - left) * scale
                slope = (corners[lower, 0] - corners[upper, 0]) * scale / (south - north)
                for y in range(pixel_after(north, height), pixel_after(south, height)):
                    x = pixel_after(at + (y + 0.5 - north) * slope, width)
                    spans[y, 0], spans[y, 1] = min(spans[y, 0], x), max(spans[y, 1], x)
        for y in range(first_row, last_row):
            if spans[y, 0] < spans[y, 1]:
                memset(&pixels[y, spans[y, 0]], values[polygon], spans[y, 1] - spans[y, 0])
