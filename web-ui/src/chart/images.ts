import { init } from './echarts';
import { PALETTES } from './palette';
import type { Drawing } from './style';

const WIDTH_PX = 1000;
const PNG_PIXEL_RATIO = 2;

/** Exports go into papers and slides, so they are light and of one width whatever the window is. */
export function svgOf(drawing: Drawing): string {
  const { option, heightPx } = drawing(WIDTH_PX, PALETTES.light);
  const chart = init(null, null, { renderer: 'svg', ssr: true, width: WIDTH_PX, height: heightPx });
  try {
    chart.setOption({ ...option, backgroundColor: PALETTES.light.background });
    return chart.renderToSVGString();
  } finally {
    chart.dispose();
  }
}

export async function pngOf(drawing: Drawing): Promise<Blob> {
  const image = new Image();
  image.src = `data:image/svg+xml,${encodeURIComponent(svgOf(drawing))}`;
  await image.decode();
  const canvas = new OffscreenCanvas(image.width * PNG_PIXEL_RATIO, image.height * PNG_PIXEL_RATIO);
  canvas.getContext('2d')?.drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas.convertToBlob({ type: 'image/png' });
}
