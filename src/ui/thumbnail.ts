import { greyPlane } from '../imaging/frames';
import { resample, wholeOf } from '../imaging/resample';
import type { Frame } from '../imaging/series';

const SIDE = 192;

export interface Thumbnail {
  readonly picture: ImageData;
  /** Of the frame that it was made from. */
  readonly width: number;
  readonly height: number;
}

export function thumbnailOf(frame: Frame): Thumbnail {
  const { width, height, window } = frame;
  const scaled = (length: number): number => Math.ceil((SIDE * length) / Math.max(width, height));
  const small = resample(greyPlane(frame), wholeOf(frame), [scaled(width), scaled(height)]);
  const picture = new ImageData(small.width, small.height);
  picture.data.fill(255);
  small.values.forEach((value, pixel) => {
    picture.data.fill(
      (255 * (value - window[0])) / (window[1] - window[0]),
      4 * pixel,
      4 * pixel + 3,
    );
  });
  return { picture, width, height };
}
