function Pine({ x, size }: { x: number; size: number }) {
  return (
    <path
      class="illustration-pine"
      transform={`translate(${x} 108) scale(${size})`}
      d="M0 0v-8h-13l9-12h-6l7-12h-4l7-18 7 18h-4l7 12h-6l9 12H0"
    />
  );
}

function Tent({ x, size }: { x: number; size: number }) {
  return (
    <g transform={`translate(${x} 108) scale(${size})`}>
      <path class="illustration-canvas" d="M0-38 30-35 52 0H-24z" />
      <path d="M0-44v6L24 0M7-37 30 0M13-36 36 0M19-36 42 0M25-35 47 0M-12-19-33 0" />
      <path class="illustration-door" d="M0-27q-2 17-9 27H9Q2-10 0-27" />
    </g>
  );
}

/** A camp at night, after the engravings on map cartouches. */
export function Illustration() {
  return (
    <svg class="illustration" viewBox="0 0 360 124" aria-hidden="true">
      <path class="illustration-far" d="M14 108q50-34 96-26t84-8 84 12 70 22" />
      <path class="illustration-gold" d="M262 14a13 13 0 1 0 14 17 11 11 0 0 1-14-17" />
      <path
        class="illustration-far"
        d="M60 24h6m-3-3v6M190 16h4m-2-2v4M310 40h4m-2-2v4M222 38h.1M150 30h.1M30 50h.1M296 14h.1"
      />
      <Pine x={28} size={0.8} />
      <Pine x={52} size={1.25} />
      <Pine x={312} size={1.15} />
      <Pine x={336} size={0.7} />
      <Tent x={252} size={0.8} />
      <Tent x={108} size={1.2} />
      <path d="M108 56V32" />
      <path class="illustration-gold" d="M108 32q7 0 11 3t11 2q-6 5-11 4t-11 2z" />
      <path
        class="illustration-gold illustration-flame"
        d="M198 104c-11-3-8-11-5-15 0 3 1 4 3 5-1-6 1-11 5-14-1 8 7 11 6 18q-2 6-9 6"
      />
      <path class="illustration-far" d="M202 74c-7-8 6-11 1-19s3-11 6-13" />
      <path d="M187 108l23-5M188 103l22 5M4 108h352M40 113h70m14 0h130m12 0h50M96 118h60m16 0h92" />
    </svg>
  );
}
